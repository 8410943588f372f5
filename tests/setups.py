"""Short ways to set up a table."""

import trickrules
from trickrules.napoleon import POWER_CARDS, BuiltInPower, Card, PowerCard

JP, COMMON, JOKER, TW, BRIDGE, QK, ONLINE, QUADRUPLET = (
    trickrules.preset(name)
    for name in (
        "napoleon-jp",
        "napoleon-jp-common",
        "napoleon-jp-joker",
        "napoleon-tw",
        "napoleon-tw-bridge",
        "qk",
        "qk-online",
        "qk-quadruplet",
    )
)


def text(cards):
    return " ".join(map(str, cards))


def dealt(rules, *hands, blind="", first=0):
    """A Napoleon start with these cards among those of each seat. Low cards fill the blind."""
    given = [
        list(map(Card, cards.split())) for cards in (*hands, *[""] * (rules.players - len(hands)))
    ]
    aside = list(map(Card, blind.split()))
    spare = [card for card in rules.pack if not any(card in cards for cards in (*given, aside))]
    spare.sort(key=lambda card: "23456789TJQKA".find(card.rank or "?"))
    aside += [spare.pop(0) for _ in range(rules.blind_size - len(aside))]
    while spare:
        for hand in given:
            if len(hand) < rules.cards_per_hand:
                hand.append(spare.pop(0))
    return rules.start(given, aside, first=first)


def after(state, actions):
    """Actions are split by semicolons. `passes` stands for as many as end the auction."""
    for action in filter(None, map(str.strip, actions.split(";"))):
        if action == "passes":
            while state.phase == "auction":
                state = state.apply("pass")
        elif action == "discard blind":
            state = state.apply(f"discard {text(state.blind)}")
        else:
            state = state.apply(action)
    return state


def finished(state):
    """The deal played out, each seat taking its first legal action."""
    while not state.is_over:
        state = state.apply(state.legal_actions()[0])
    return state


def grounds(decision):
    """A ruling as `"illegal follow_suit"`."""
    return f"{decision.verdict} {decision.rule.partition('.')[2]}"


def random_rules(base, rng, narrow):
    """Every declared option at random, so that a new one cannot be missed.

    `narrow(rng)` gives the values of those whose whole range would make for dull games.
    """
    while True:
        given = narrow(rng)
        drawn = {it.name: _any_value(it, rng) for it in base.options() if it.name not in given}
        try:
            return base.replace(**drawn, **given)
        except trickrules.RulesError:
            continue


def some(rng, things, chance=0.5):
    chosen = [thing for thing in things if rng.random() < chance]
    return rng.sample(chosen, len(chosen))


def any_power_card(rng, name):
    names = "mighty right_jack left_jack called trump_3 trump_2 BJ LJ AS QH KH JS JH 3C 2S 5S"
    card, *others = rng.sample(names.split(), rng.choice([1, 2, 2, 3]))
    beside = some(rng, others, 0.6)
    unless = set(others) - set(beside)
    return PowerCard(name, card, beside=beside, unless=unless, led=rng.random() < 0.25)


def _any_value(option, rng):
    values = [value for value, _ in option.choices]
    if option.kind == "numbers":
        return [rng.randint(-9, 9) for _ in range(rng.choice([0, 5, 5, 5]))]
    if option.kind == "count":
        return rng.choice([*values, *values, *range(option.minimum, option.maximum + 1)[:3]])
    if option.name == "suit_order":
        return rng.sample(values, rng.choice([0, 0, 4]))
    if option.name == "ranking":
        built_in = some(rng, list(BuiltInPower), rng.random())
        cards = some(rng, list(POWER_CARDS), 0.15) + [
            any_power_card(rng, n) for n in some(rng, "abc", 0.3)
        ]
        return some(rng, built_in + cards, 1)
    if option.name == "first_must_bid":  # it would hide every rule about passing out
        return rng.random() < 0.2
    assert values, f"say which values of {option.name} to try"
    return some(rng, values, rng.random()) if option.kind in ("set", "list") else rng.choice(values)
