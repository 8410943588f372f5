"""Everything that can be dumped, from random games."""

from random import Random

from apps.tapping import at_random
from random_games import any_action, played_out

from trickrules import Match, dumps


def match_steps(rules, seed, max_actions=70):
    """A match at each step: entered and played deals, with fouls and odd moves among them."""
    rng = Random(seed)
    steps = [Match(rules, deals=4, names=[f"P{seat}" for seat in range(rules.players)])]
    for _ in range(2):
        match = steps[-1]
        if rules.game == "qk":
            steps.append(match.enter(places=rng.sample(range(rules.players), rules.players)))
        else:
            steps.append(match.enter(napoleon=1, adjutant=0, bid=rules.min_bid, taken=0))
        # The next seed whose game has the right opener.
        first = steps[-1].next_first
        games = (played_out(rules, seed + n, 0)[0] for n in range(10_000))
        seed += next(n for n, start in enumerate(games) if start.first == first)
        last = played_out(rules, seed, max_actions)[-1]
        steps.append(steps[-1].next_deal(start=last.at(0)))
        for seat, action in last.actions:
            steps.append(steps[-1].apply(action, seat=seat))
        while not steps[-1].state.is_over:
            steps.append(steps[-1].apply("resign"))
        seed += 1
    return steps


def dumped(rules, seed):
    """One or more of each type, as text, with and without a language."""
    rng, steps = Random(seed), match_steps(rules, seed)
    match = rng.choice([step for step in steps if step.next_first is None and not step.is_over])
    state, last = match.state, steps[-1].state
    view, action = match.view(state.to_act), any_action(state, rng)
    drafts = at_random(view.deal, rng)
    things = [rules, state, match, view, view.deal, steps[0].view(None), steps[-1].view(0)]
    things += [action, state.judge(action), last.result, drafts[len(drafts) // 2], drafts[-1]]
    things += {type(event): event for event in last.events}.values()
    if rules.game == "napoleon":
        things += [*last.tricks[:1], rules.settle(bid=rules.min_bid, taken=0)]
    for thing in things:
        yield dumps(thing, lang=rng.choice([None, "en", "ja", "zh-Hant"]))
    for seen in (view, view.deal):
        yield dumps(seen, lang=rng.choice([None, "ja"]), since=rng.randint(0, seen.action_count))


def merged(old, update):
    """All that a client does, as the manual says."""
    if update is None or "kept" not in update:
        return update
    new = old | update | {key: old[key][:n] + update[key] for key, n in update["kept"].items()}
    if "deal" in update:
        new["deal"] = merged(old["deal"], update["deal"])
    del new["since"], new["kept"]
    return new | {"type": old["type"]}
