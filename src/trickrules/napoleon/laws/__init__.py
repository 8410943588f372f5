"""The rules of Napoleon, each once, in the order of play:

`auction`, `trumps`, `call`, `discards`, `special_cards`, `leading`, `orders`, `following`,
`bans`, `powers`, `tricks`, `sides`, `stopping`, `resigning` and `scoring`.

A rule that can refuse has a `refusal` and an `approval`. One that shows something about hidden
cards has a `denied_by`.
"""
