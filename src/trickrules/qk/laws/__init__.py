"""The rules of QK, each once, in the order of play:

`turns` (drawing and passing), `field` (what a play must beat), `referee` (its verdict), `playing`,
`fouls`, `clearing`, `leaving` and `ending`. Those that move cards change a fresh copy of the table,
and add what everyone saw to `news`.
"""
