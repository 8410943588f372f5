"""The search, in the part of Python that Numba compiles: integers, and lists of them.

It knows no rule. What may be played and what wins come from tables, or by asking the engine.
"""
