"""The score sheet of a match: its rows in words, and the whole as text for a fixed-width font."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from trickrules import napoleon
from trickrules.catalog import AnyRules
from trickrules.core.i18n import Translator
from trickrules.core.text import columns
from trickrules.match.agreed import LIMITS
from trickrules.match.score import Change, Deal, Tally

if TYPE_CHECKING:
    from trickrules.match.standings import Standings


class Row(NamedTuple):
    """One line of the sheet. A cell is empty for a person whom the line does not concern."""

    number: str
    cells: list[str]
    words: str


def score_sheet(match: Standings, tr: Translator) -> str:
    tally = match.tally
    table = [
        Row(tr("match.sheet.deal"), list(map(tr.seat, range(len(tally.totals)))), ""),
        *rows(tally, tr),
        Row(tr("match.sheet.total"), list(map(figure, tally.totals)), ""),
    ]
    if tally.wins != tally.totals:
        table.append(Row(tr("match.sheet.wins"), list(map(str, tally.wins)), ""))
    return "\n".join([heading(tally, tr), "", *_aligned(table), "", standing(match, tr)])


def heading(tally: Tally, tr: Translator) -> str:
    terms = tally.terms
    parts = [tr("match.sheet.house_rules")] if terms.rules.settings.nearest_preset[1] else []
    parts += [tr(f"match.sheet.limit.{it}", n=n) for it in LIMITS if (n := getattr(terms, it))]
    title = _title(terms.rules, tr)
    return tr("core.sheet.line", label=title, value=tr.listing(parts)) if parts else title


def rows(tally: Tally, tr: Translator) -> Iterator[Row]:
    """Yield a row for each line of the tally, except a deal that is under way."""
    played = 0
    for line in tally.lines:
        if isinstance(line, Change):
            number, words = "", _change_in_words(line, tr)
            cells = {line.person: figure(line.facts["points"])} if line.kind == "adjust" else {}
        elif line.result is None:
            return
        elif line.is_void:
            number, cells, words = "-", dict.fromkeys(line.seated, "-"), tr("match.sheet.void")
        else:
            played += 1
            number, words = str(played), _deal_in_words(line, tr)
            cells = dict(zip(line.seated, map(figure, line.result.scores), strict=True))
        yield Row(number, [cells.get(person, "") for person in range(len(tally.totals))], words)


def standing(match: Standings, tr: Translator) -> str:
    if winners := match.winners:
        case = "winner" if len(winners) == 1 else "tie"
        return tr(f"match.sheet.{case}", names=tr.listing(map(tr.seat, winners)))
    tally, game = match.tally, match.rules.game
    if not (deal := tally.latest if match.is_under_way else tally.in_turn()):
        return tr("match.error.too_few", players=match.rules.players, count=len(match.present))
    sentences = [tr(f"match.sheet.next.{game}", number=tally.deals_played + 1, seat=deal.opener)]
    if deal.sitting_out:
        sentences.append(tr("match.sheet.out", names=tr.listing(map(tr.seat, deal.sitting_out))))
    return tr("core.between_sentences").join(sentences)


def differences(old: AnyRules, new: AnyRules, tr: Translator) -> list[str]:
    """Return a phrase for each way in which the rules change."""
    preset, house_rules = new.settings.nearest_preset
    if preset == old.settings.nearest_preset[0]:
        return [option_in_words(new, name, tr, old) for name in new.diff(old)]  # type: ignore[arg-type]
    title = tr("match.sheet.becomes", old=_title(old, tr), new=_title(new, tr))
    return [title, *(option_in_words(new, name, tr) for name in house_rules)]


def option_in_words(rules: AnyRules, name: str, tr: Translator, old: AnyRules | None = None) -> str:
    value = rules.settings.label(name, tr)
    if old:
        value = tr("match.sheet.becomes", old=old.settings.label(name, tr), new=value)
    return tr("core.sheet.line", label=tr(f"{rules.game}.option.{name}.label"), value=value)


def figure(score: float) -> str:
    return str(round(score, 6))


def _title(rules: AnyRules, tr: Translator) -> str:
    return tr(f"{rules.game}.preset.{rules.settings.nearest_preset[0]}.title")


def _deal_in_words(deal: Deal, tr: Translator) -> str:
    result: Any = deal.result
    people = deal.seated
    if not isinstance(result, napoleon.Result) or result.napoleon is None:
        return tr("match.sheet.won", seat=people[result.winners[0]])
    side = tr("match.sheet.alone", napoleon=people[result.napoleon])
    if result.adjutant is not None:
        pair = {"napoleon": people[result.napoleon], "adjutant": people[result.adjutant]}
        side = tr("match.sheet.sides", **pair)
    if result.resigned is None:
        how = tr("match.sheet.points", points=result.points, contract=result.contract)
    else:
        how = tr("match.sheet.resigned", seat=people[result.resigned], contract=result.contract)
    return tr("match.sheet.made" if result.won else "match.sheet.failed", side=side, how=how)


def _change_in_words(change: Change, tr: Translator) -> str:
    before, terms, person = change.before, change.terms, change.person
    if change.kind == "rename":
        return tr("match.sheet.rename", old=before.name(person), new=terms.name(person))
    if change.kind != "replace":
        return change.facts.get("note") or tr(f"match.sheet.{change.kind}", seat=person)

    parts = differences(before.rules, terms.rules, tr) if "rules" in change.facts else []
    for name in (name for name in change.facts if name != "rules"):
        old, new = (
            tr(f"match.opener.{it}") if name == "opener" else it or tr("match.sheet.no_limit")
            for it in (getattr(before, name), getattr(terms, name))
        )
        both = tr("match.sheet.becomes", old=old, new=new)
        parts.append(tr("core.sheet.line", label=tr(f"match.term.{name}"), value=both))
    return tr("match.sheet.replace", changes=tr("match.sheet.between").join(parts))


def _aligned(table: Sequence[Row]) -> Iterator[str]:
    grid = [[row.number, *row.cells] for row in table]
    widths = [max(map(columns, column)) for column in zip(*grid, strict=True)]
    for cells, row in zip(grid, table, strict=True):
        padded = (" " * (room - columns(it)) + it for it, room in zip(cells, widths, strict=True))
        yield "  ".join([*padded, row.words]).rstrip()
