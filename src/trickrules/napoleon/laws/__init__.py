"""The rules of Napoleon, each written once. To see what a rule is, look here.

In the order of play, the modules are `auction`, `exchange`, `special_cards`, `leading`,
`following`, `bans`, `powers`, `tricks`, `sides` and `scoring`.

A rule that can refuse an action has one function for the refusal and one for the approval. A rule
that shows something about hidden cards also has a `denied_by` function, for views and samples.
"""
