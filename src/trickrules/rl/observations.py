"""What an agent is shown. It is made from a view, so it holds no secret."""

from __future__ import annotations

from itertools import chain
from typing import Any

import numpy as np

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.draft import Draft
from trickrules.core.errors import NotationError
from trickrules.core.game import GameRules
from trickrules.core.text import quoted
from trickrules.rl import parts

VERSION = 1
"""The version of the observation. It rises with any change to what a number means."""


def observe(draft: Draft) -> dict[str, np.ndarray[Any, Any]]:
    """The observation of a seat that has tapped so far, as the environment gives it.

    With it a trained agent can play as a bot: start from `view.draft()`, and add its taps.

    Returns:
        `observation`, numbers from 0 to 1 in the order of `layout`; and `action_mask`, with a 1 for
        each of `rules.taps` that is open.
    """
    if not isinstance(draft, Draft):
        raise NotationError(f"Expected a draft, from view.draft(), not {quoted(draft)}.")
    numbers = chain.from_iterable(part for _, part in _parts(draft))
    return {
        "observation": np.fromiter(numbers, np.float32).clip(0, 1),
        "action_mask": np.array([tap in draft.taps for tap in draft.view.rules.taps], np.int8),
    }


def layout(rules: GameRules) -> dict[str, slice]:
    """Where each named part lies in an observation under these rules."""
    if not isinstance(rules, AnyRules):
        raise NotationError(f"Expected rules, such as preset('qk'), not {quoted(rules)}.")
    places, start = {}, 0
    for name, part in _parts(rules.deal(0).view(0).draft()):
        places[name] = slice(start, start := start + len(part))
    return places


def _parts(draft: Draft) -> parts.Parts:
    if isinstance(draft.view, qk.View):
        return parts.of_qk(draft.view, draft.tapped)
    assert isinstance(draft.view, napoleon.View)
    return parts.of_napoleon(draft.view, draft.tapped)
