"""The score pad: a `Match` whose deals are entered by their results.

The page keeps only the match's TOML record, and sends it with each request.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import cast

from trickrules.catalog import AnyRules
from trickrules.core.errors import RecordError, TrickrulesError
from trickrules.core.i18n import Translator, say
from trickrules.match import sheet
from trickrules.match.agreed import MOST_PEOPLE
from trickrules.match.match import Match
from trickrules.match.score import Change, Deal
from trickrules.records.api import read_match, write_match
from trickrules.records.reading import is_a_match
from trickrules.referee import pad_forms as forms
from trickrules.referee import table_rules
from trickrules.referee.fields import Data, Texts

Pad = Match[AnyRules]


def setup_form(tr: Translator, *, rules: AnyRules, setup: Texts) -> Data:
    count = min(
        MOST_PEOPLE, max(forms.with_seats(rules, setup).players, int(setup.get("people", 0)))
    )
    return {
        "people": [forms.seats_field(rules, tr), *forms.name_fields(count, tr)],
        "limits": forms.limit_fields(rules.game, tr, is_detail=True),
    }


def new_pad(tr: Translator, *, rules: AnyRules, setup: Texts) -> Data:
    rules = forms.with_seats(rules, setup)
    typed = [setup.get(f"name{person}", "").strip() for person in range(MOST_PEOPLE)]
    names = [
        name or forms.letter(it) for it, name in enumerate(typed) if name or it < rules.players
    ]
    return _shown(Match(rules, names=names, **forms.read_limits(setup, tr)), tr)


def changed(
    tr: Translator,
    *,
    record: str,
    ours: Mapping[str, Texts] | None = None,
    seen: Texts | None = None,
    line: int | None = None,
    **change: Texts,
) -> Data:
    """Return the pad after any change, which is a form's text under the name of that form.

    `ours` has the page's rules for each game. `seen` is what those were when the player last chose
    the pad's rules. `line` is the row to correct, if the change is not a new row.
    """
    match = _opened(record)
    for kind, texts in change.items():
        if kind == "use_ours":
            match = match.replace(rules=_offer(match.rules, ours, seen)[0])
        else:
            match = _after(match, kind, texts, tr, line)
    offer, is_new = _offer(match.rules, ours, seen)
    differences = sheet.differences(match.rules, offer, tr)
    return _shown(match, tr) | {"offer": differences, "must_choose": bool(differences) and is_new}


def row_form(tr: Translator, *, record: str, line: int) -> Data:
    match = _opened(record)
    if isinstance(row := match.tally.lines[line], Change):
        return forms.penalty_form(row.terms, tr, row.facts) | {"kind": "penalty"}
    return forms.deal_form(row, tr, list(match.steps())[line]) | {"kind": "entry"}


def _opened(record: str) -> Pad:
    try:
        match: Pad = read_match(record)  # type: ignore[assignment]
    except RecordError:
        if is_a_match(record):
            raise
        raise RecordError(say("referee.error.not_a_pad")) from None
    if match.names is None:
        terms: Data = match.first_terms | {"names": map(forms.letter, range(len(match.totals)))}
        return Match.from_stored(match.tally.start.rules, terms, match.steps())
    return match


def _offer(
    rules: AnyRules, ours: Mapping[str, Texts] | None, seen: Texts | None
) -> tuple[AnyRules, bool]:
    """Return the page's rules as the pad would use them, and whether they have changed."""
    offer, is_new = rules, False
    with suppress(TrickrulesError):  # rules that cannot be read must not keep the pad shut
        offer = table_rules.read(ours[rules.game]) if ours else rules
        before = table_rules.read(seen) if seen else None
        is_new = offer != before
        if before is None or before.players == offer.players:  # the pad has its own seats
            offer = offer.replace(players=rules.players)
    return offer, is_new


def _after(match: Pad, kind: str, texts: Texts, tr: Translator, line: int | None) -> Pad:
    tally = match.tally
    if kind == "people":
        return _with_people(match, texts)
    if kind == "limits":
        return match.replace(**forms.read_limits(texts, tr))
    if kind == "one_more":
        return _with_one_more_deal(match)
    if kind == "entry":
        deal = tally.next_deal() if line is None else cast("Deal", tally.lines[line])
        step = forms.read_deal(deal, texts, tr)
    elif kind == "penalty":
        step = {"change": forms.read_penalty(tally.terms, texts, tr)}
    else:
        assert kind == "delete"
        return match.before_line(-1) if line is None else match.with_line(line, None)
    return match.with_step(step) if line is None else match.with_line(line, step)


def _with_people(match: Pad, texts: Texts) -> Pad:
    staying = texts["present"].split(",")
    for person, name in enumerate(match.names or ()):
        if (typed := texts[f"name{person}"]) != name:
            match = match.rename(person, name := typed.strip())
        if (str(person) in staying) != (person in match.present):
            match = match.leave(person) if person in match.present else match.join(name)
    if joining := texts.get("joining", "").strip():
        match = match.join(joining)
    return match.replace(rules=forms.with_seats(match.rules, texts))


def _with_one_more_deal(match: Pad) -> Pad:
    first_to, target = match.first_to, match.target
    return match.replace(
        deals=match.deals_played + 1,
        first_to=first_to and max(first_to, max(match.wins) + 1),
        target=target if target and target > max(match.totals) else None,
    )


def _shown(match: Pad, tr: Translator) -> Data:
    tally, rules, named = match.tally, match.rules, Translator(tr.lang, match.names)
    rows = [
        row._asdict() | {"is_editable": isinstance(line, Deal) or line.kind == "adjust"}
        for row, line in zip(sheet.rows(tally, named), tally.lines, strict=False)
    ]
    return {
        "record": write_match(match),
        "game": rules.game,
        "title": sheet.heading(tally, named),
        "house_rules": [
            sheet.option_in_words(rules, it, tr) for it in rules.settings.nearest_preset[1]
        ],
        "names": match.names,
        "present": match.present,
        "rows": rows,
        "totals": list(map(sheet.figure, match.totals)),
        "leaders": match.leaders if len(match.leaders) < len(match.totals) else (),
        "status": sheet.standing(match, named),
        "sheet": match.score_sheet(tr.lang) + "\n",
        "is_over": match.is_over,
        "can_delete": bool(tally.lines),
        "entry": forms.deal_form(deal, tr) if (deal := tally.in_turn()) else None,
        "people": forms.people_form(tally, tr),
        "limits": forms.limits_form(tally.terms, tr),
        "penalty": forms.penalty_form(tally.terms, tr),
    }


JOBS: dict[str, Callable[..., Data]] = {
    "pad_form": setup_form,
    "new_pad": new_pad,
    "pad": changed,
    "pad_row": row_form,
}
