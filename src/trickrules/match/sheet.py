"""The score sheet of a match, as text for a fixed-width font."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence

from trickrules import napoleon
from trickrules.core.game import GameResult
from trickrules.core.i18n import Translator
from trickrules.match.score import Tally, is_void


def score_sheet(tally: Tally, voice: Translator) -> str:
    terms = tally.terms
    rows = [([voice("match.sheet.deal"), *map(voice.seat, range(terms.rules.players))], "")]
    number = 0
    for result in tally.results:
        number += not is_void(result)
        cells = ["-"] * (terms.rules.players + 1)
        if not is_void(result):
            cells = [str(number), *map(figure, result.scores)]
        rows.append((cells, summary(result, voice)))
    rows.append(([voice("match.sheet.total"), *map(figure, tally.totals)], ""))
    if tally.wins != tally.totals:
        rows.append(([voice("match.sheet.wins"), *map(str, tally.wins)], ""))
    return "\n".join([heading(tally, voice), "", *_aligned(rows), "", standing(tally, voice)])


def heading(tally: Tally, voice: Translator) -> str:
    terms = tally.terms
    preset, changed = terms.rules._nearest_preset
    title = voice(f"{terms.rules._game}.preset.{preset}.title")
    limits = {"deals": terms.deals, "first_to": terms.first_to, "target": terms.target}
    parts = [voice("match.sheet.house_rules")] if changed else []
    parts += [voice(f"match.sheet.limit.{name}", n=n) for name, n in limits.items() if n]
    return voice("core.sheet.line", label=title, value=voice.listing(parts)) if parts else title


def summary(result: GameResult, voice: Translator) -> str:
    if is_void(result):
        return voice("match.sheet.void")
    if not isinstance(result, napoleon.Result):
        return voice("match.sheet.won", seat=result.winners[0])
    case = "alone" if result.adjutant is None else "sides"
    side = voice(f"match.sheet.{case}", napoleon=result.napoleon, adjutant=result.adjutant)
    outcome = "made" if result.won else "failed"
    return voice(
        f"match.sheet.{outcome}", side=side, points=result.points, contract=result.contract
    )


def standing(tally: Tally, voice: Translator) -> str:
    if not tally.is_over:
        return voice("match.sheet.next", number=tally.deals_played + 1, seat=tally.next_first)
    case = "winner" if len(tally.leaders) == 1 else "tie"
    return voice(f"match.sheet.{case}", names=voice.listing(map(voice.seat, tally.leaders)))


def _aligned(rows: Sequence[tuple[list[str], str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*(row for row, _ in rows), strict=True)]
    for cells, note in rows:
        padded = (" " * (room - _width(it)) + it for it, room in zip(cells, widths, strict=True))
        yield "  ".join([*padded, note]).rstrip()


def _width(text: str) -> int:
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in visible)


def figure(score: float) -> str:
    return str(round(score, 6))
