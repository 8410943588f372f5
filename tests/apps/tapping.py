"""Actions as taps, written from their text alone."""

import re

from trickrules import napoleon, qk


def taps_of(action):
    if isinstance(action, qk.Play):
        body, *values = str(action).split("|")
        taps = [values.pop(0) if sign == "X" and values else sign for sign in body]
        return [*taps, "done"]
    if isinstance(action, qk.Discard):
        return list(str(action).removeprefix("discard "))
    if isinstance(action, napoleon.Bid):
        return re.findall("[0-9]+|[A-Z]", str(action))
    words = str(action).replace(" as ", " ").split()
    return words[1:] or words


def tapped(view, action):
    draft = view.draft().add(*taps_of(action))
    return draft.add("done") if isinstance(action, napoleon.Play) and draft.taps else draft


def at_random(view, rng):
    """Each draft on the way to an action."""
    drafts = [view.draft()]
    while taps := drafts[-1].taps:
        # Cards far outnumber the signs, which would hardly come up.
        signs = [tap for tap in taps if tap in ("=", "*", "^", "done")]
        drafts.append(drafts[-1].add(rng.choice(signs if signs and rng.random() < 0.4 else taps)))
    return drafts
