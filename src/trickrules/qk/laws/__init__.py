"""The rules of QK, each written once. To see what a rule is, look here.

`field` says what a play must beat, `referee` gives its verdict, and `turns` says what follows. The
functions in `turns` change a fresh copy of the public state, and add what everyone saw to `news`.
"""
