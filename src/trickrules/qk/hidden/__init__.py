"""Deals that fit what was seen: by one seat (`sampling`), or by a record (`rebuilding`).

Both tell the game to a `ledger`, which has a `layout` move the face-down cards until they fit.
"""
