"""Answers in a few words, and rule sets by name."""

from __future__ import annotations

import re

from trickrules import napoleon
from trickrules.catalog import tables
from trickrules.core.game import GameRules
from trickrules.core.i18n import Translator
from trickrules.core.ruling import Decision, Ruling

# The refusals of a play that is only unfinished.
_LACKING = {
    "napoleon.rule.named_suit.needed": "suit",
    "qk.rule.joker.undeclared": "value",
    "qk.rule.lone_joker.must_declare": "value",
}
_NOT_OF_A_PLAY = re.compile(
    "turn|phase|bid|overcall|pass|auction|all_pass|misdeal|name_trump|change_trump|call|discard"
    "|discarded_points|draw|short_deck|resign|stop"
)


def lacks(decision: Decision) -> str | None:
    """Return what a play needs before it can be ruled on: a `suit` or a `value`."""
    return next((_LACKING[key] for key, _ in decision.why if key in _LACKING), None)


def status(decision: Decision) -> str:
    match decision:
        case Ruling():
            return str(decision.verdict)
        case napoleon.Trick():
            return "wins" if decision.is_complete else "ahead"
    return "won" if decision.outcome else "lost"


def verdict(ruling: Ruling, tr: Translator) -> str:
    """Word a verdict. Japanese and Chinese say "may be played" only of cards."""
    is_other = ruling.verdict != "foul" and _NOT_OF_A_PLAY.fullmatch(ruling.rule.partition(".")[2])
    return tr(f"disputes.headline.{'other.' if is_other else ''}{ruling.verdict}")


def headline(decision: Decision, rules: GameRules, tr: Translator) -> str:
    if isinstance(decision, Ruling):
        text = verdict(decision, tr)
    else:
        card = decision.card if isinstance(decision, napoleon.Trick) else None
        label = rules.settings.member_label("", card, tr) if card else ""
        text = tr(f"disputes.headline.{status(decision)}", card=label)
    if any(key == "qk.assumed.cleared" for key, _ in decision.why):
        return tr("disputes.headline.as_lead", verdict=text)
    return text[0].upper() + text[1:]


def title(rules: GameRules, tr: Translator) -> str:
    """Name the rules in words, as in "Japanese Napoleon, with house rules"."""
    name, is_changed = _nearest_name(rules)
    words = tr(f"{rules.game}.preset.{name}.title")
    return tr("disputes.changed_title", title=words) if is_changed else words


def rules_name(rules: GameRules, tr: Translator) -> str:
    name, is_changed = _nearest_name(rules)
    return tr("disputes.changed_rules", preset=name) if is_changed else name


def _nearest_name(rules: GameRules) -> tuple[str, bool]:
    """Return the name of a preset or a documented table, and whether the rules differ from it."""
    name, changed = rules.settings.nearest_preset
    same = [key for key, it in tables(rules.game).items() if it == rules] if changed else []
    return (same[0], False) if same else (name, bool(changed))
