"""The search, written in the part of Python that Numba compiles: integers, and lists of them.

It knows no rule. It looks up what may be played and what wins in tables, or asks the engine.
"""
