"""The score pad: a `Match` whose deals are entered by their results."""

from __future__ import annotations

from collections.abc import Callable
from string import ascii_uppercase

from trickrules import napoleon
from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.i18n import Translator, say
from trickrules.match import sheet
from trickrules.match.match import Match
from trickrules.match.score import OPENERS, is_void
from trickrules.records.api import read_match, write_match
from trickrules.referee.ask import deal_fields
from trickrules.referee.fields import Data, Fields, Texts, entered, field, keypads, number

_LIMITS = ("deals", "first_to", "target")
_USUAL_MOST = 8  # players that are offered. A table with more says so in its rules


def setup_form(tr: Translator, *, rules: AnyRules, setup: Texts) -> Data:
    make = Fields(tr)
    counts = [n for n in range(2, max(_USUAL_MOST, rules.players) + 1) if _seats(rules, n)]
    tables = [("" if n == rules.players else str(n), str(n)) for n in counts]
    names = [
        field(f"name{seat}", tr("referee.field.name", n=seat + 1), "text", hint=_letter(seat))
        for seat in range(_seated(rules, setup).players)
    ]
    no_limit = [("", tr("referee.field.no_limit"))]
    _, *openers = OPENERS[rules.game]
    return {
        "fields": [
            make("players", "choice", choices=tables),
            *names,
            *(make(it, "count", choices=no_limit, minimum=1, is_detail=True) for it in _LIMITS),
            make.one_of("opener", "", *openers, is_detail=True),
        ]
    }


def begun(tr: Translator, *, rules: AnyRules, setup: Texts) -> Data:
    rules = _seated(rules, setup)
    names = [setup.get(f"name{seat}", "").strip() or _letter(seat) for seat in range(rules.players)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise NotationError(say("referee.error.same_name", name=twice[0]))
    limits = {
        name: number(tr(f"referee.field.{name}.label"), setup[name])
        for name in _LIMITS
        if setup.get(name, "").strip()
    }
    return _shown(Match(rules, names=names, opener=setup.get("opener") or "left", **limits), tr)


def changed(tr: Translator, *, record: str, entry: Texts | None = None, undo: bool = False) -> Data:
    match = read_match(record)
    if undo:
        match = match.undo()
    elif entry is not None:
        match = match.enter(**_facts(entry, _entry_fields(match, tr)))
    return _shown(match, tr)


def _seats(rules: AnyRules, players: int) -> bool:
    try:
        rules.replace(players=players)
    except TrickrulesError:
        return False
    return True


def _seated(rules: AnyRules, setup: Texts) -> AnyRules:
    return rules.settings.replaced({"players": setup.get("players") or rules.players})


def _letter(seat: int) -> str:
    return ascii_uppercase[seat] if seat < len(ascii_uppercase) else str(seat + 1)


def _names(match: Match) -> list[str]:
    return list(match.names or map(_letter, range(match.rules.players)))


def _entry_fields(match: Match, tr: Translator) -> list[Data]:
    make, rules = Fields(tr), match.rules
    seats = [(str(seat), name) for seat, name in enumerate(_names(match))]
    if not isinstance(rules, napoleon.Rules):
        if rules.players == 2:
            return [make("places", "choice", words="winner", choices=seats, is_needed=True)]
        return [make("places", "list", choices=seats, is_needed=True)]
    void, alone = tr("referee.field.napoleon.void"), tr("referee.field.alone.yes")
    return [
        make("napoleon", "choice", choices=[*seats, ("void", void)], is_needed=True),
        make("adjutant", "choice", choices=[*seats, ("alone", alone)], is_needed=True),
        *deal_fields(rules, make),
    ]


def _facts(entry: Texts, fields: list[Data]) -> Data:
    """A filled form, as `Match.enter` takes it."""
    given = entered(entry, fields)
    if given.get("napoleon") == "void":
        return {"void": True}
    facts: Data = {}
    for each in fields:
        name, value = each["name"], given.get(each["name"])
        if value is None:
            if each["is_needed"]:
                raise NotationError(say("referee.page.missing", names=each["label"]))
        elif value == "alone":
            facts["alone"] = True
        elif name == "places":
            facts[name] = [number(each["label"], seat) for seat in value.split(",")]
        elif name in ("napoleon", "adjutant", "taken"):
            facts[name] = number(each["label"], entry[name])
        else:
            facts[name] = value
    return facts


def _shown(match: Match, tr: Translator) -> Data:
    names, tally = _names(match), match.tally
    named = Translator(tr.lang, names)
    rows, played = [], 0
    for result in match.results:
        played += not is_void(result)
        rows.append(
            {
                "number": "" if is_void(result) else str(played),
                "scores": ["–" if is_void(result) else sheet.figure(it) for it in result.scores],
                "account": sheet.summary(result, named),
            }
        )
    return {
        "record": write_match(match),
        "title": sheet.heading(tally, named),
        "names": names,
        "rows": rows,
        "totals": list(map(sheet.figure, match.totals)),
        "leaders": match.leaders if len(match.leaders) < len(names) else (),
        "status": sheet.standing(tally, named),
        "sheet": sheet.score_sheet(tally, named) + "\n",
        "fields": [] if match.is_over else _entry_fields(match, tr),
        "keypads": keypads(tally.terms.rules, tr),
    }


JOBS: dict[str, Callable[..., Data]] = {"pad_form": setup_form, "new_pad": begun, "pad": changed}
