"""The score sheet of a match, as text for a fixed-width font."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trickrules import napoleon
from trickrules.core.game import GameResult
from trickrules.core.i18n import Translator
from trickrules.core.text import columns
from trickrules.match.score import Tally, is_void


def score_sheet(tally: Tally, tr: Translator) -> str:
    terms = tally.terms
    rows = [([tr("match.sheet.deal"), *map(tr.seat, range(terms.rules.players))], "")]
    number = 0
    for result in tally.results:
        number += not is_void(result)
        cells = ["-"] * (terms.rules.players + 1)
        if not is_void(result):
            cells = [str(number), *map(figure, result.scores)]
        rows.append((cells, summary(result, tr)))
    rows.append(([tr("match.sheet.total"), *map(figure, tally.totals)], ""))
    if tally.wins != tally.totals:
        rows.append(([tr("match.sheet.wins"), *map(str, tally.wins)], ""))
    return "\n".join([heading(tally, tr), "", *_aligned(rows), "", standing(tally, tr)])


def heading(tally: Tally, tr: Translator) -> str:
    terms = tally.terms
    preset, changed = terms.rules.settings.nearest_preset
    title = tr(f"{terms.rules.game}.preset.{preset}.title")
    limits = {"deals": terms.deals, "first_to": terms.first_to, "target": terms.target}
    parts = [tr("match.sheet.house_rules")] if changed else []
    parts += [tr(f"match.sheet.limit.{name}", n=n) for name, n in limits.items() if n]
    return tr("core.sheet.line", label=title, value=tr.listing(parts)) if parts else title


def summary(result: GameResult, tr: Translator) -> str:
    if is_void(result):
        return tr("match.sheet.void")
    if not isinstance(result, napoleon.Result):
        return tr("match.sheet.won", seat=result.winners[0])
    case = "alone" if result.adjutant is None else "sides"
    side = tr(f"match.sheet.{case}", napoleon=result.napoleon, adjutant=result.adjutant)
    outcome = "made" if result.won else "failed"
    return tr(f"match.sheet.{outcome}", side=side, points=result.points, contract=result.contract)


def standing(tally: Tally, tr: Translator) -> str:
    if not tally.is_over:
        return tr("match.sheet.next", number=tally.deals_played + 1, seat=tally.next_first)
    case = "winner" if len(tally.leaders) == 1 else "tie"
    return tr(f"match.sheet.{case}", names=tr.listing(map(tr.seat, tally.leaders)))


def _aligned(rows: Sequence[tuple[list[str], str]]) -> Iterator[str]:
    widths = [max(map(columns, column)) for column in zip(*(row for row, _ in rows), strict=True)]
    for cells, note in rows:
        padded = (" " * (room - columns(it)) + it for it, room in zip(cells, widths, strict=True))
        yield "  ".join([*padded, note]).rstrip()


def figure(score: float) -> str:
    return str(round(score, 6))
