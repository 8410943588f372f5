"""`replay_page`: a game as one HTML file.

Every step is plain HTML, and the script only chooses which to show. No text from a record is
ever put into the script.
"""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from importlib import resources
from string import Template
from typing import TYPE_CHECKING, Any, cast

from trickrules import napoleon
from trickrules.core.checks import optional_seat
from trickrules.core.errors import NotationError
from trickrules.core.game import GameResult, GameState
from trickrules.core.i18n import Explainable, Names, Translator
from trickrules.core.svg import FELT, GOLD, WIDTH, Strip, bare, escaped, paragraph, stacked
from trickrules.core.text import quoted
from trickrules.disputes.wording import title
from trickrules.napoleon.picture import table_strips as napoleon_strips
from trickrules.pictures.drawing import Table, table_strips
from trickrules.records.record import Record, Step, comments_by_step, lettered, notes, steps

if TYPE_CHECKING:
    from trickrules.analysis import Review

_LABELS = ("first", "back", "forward", "last", "position", "keys", "moves", "rules")


def replay_page(
    record_or_state: Record | GameState,
    *,
    lang: str = "en",
    seat: int | None = None,
    review: Review | None = None,
    base: str = "",
) -> str:
    """Return one self-contained HTML page that steps through a game with its rulings.

    Args:
        record_or_state: The game. A record brings its names and comments, and cards that it
            leaves unknown stay face down. Players with no names are A, B, C.
        lang: `en`, `ja` or `zh-Hant`.
        seat: Whose eyes to see it through. The page then holds nothing that the seat has not
            seen: no other hand, no ruling on another's move, and no comment or review, since
            each can speak of hidden cards. Without a seat, every hand is shown.
        review: What `analysis.review` found in this game, to be shown at each of its moves.
        base: Where the manual is served. Each rule's name is then a link to the rule book.

    Raises:
        NotationError: If the game is neither a record nor a state, or the language is unknown.
    """
    record = record_or_state if isinstance(record_or_state, Record) else Record(record_or_state)
    if not isinstance(record.state, GameState):
        raise NotationError(f"A replay needs a record or a state, not {quoted(record.state)}.")
    if not isinstance(base, str) or re.match(r"(?i)(?!https?:|file:)[^/]*:", base):
        raise NotationError(
            f"The manual's address must be a web address or a path, not {quoted(base)}."
        )
    rules = record.state.rules
    names = record.names or lettered(rules.players)
    tr, seat = Translator(lang, names), optional_seat(seat, rules.players)
    comments = comments_by_step(record.comments, seat)
    findings = _findings(review, record.state) if seat is None else {}

    notices = list(map(tr.render, notes(record)))
    notices += [] if seat is None else [tr("pictures.page.seat", seat=seat)]
    notices += [tr("pictures.page.review")] if findings else []

    # Most strips outlast many steps, so each is stored once.
    strips: dict[Strip, int] = {}
    entries = []
    every_step = list(steps(record, seat))
    pictures = _aligned([_picture(record, step, seat, tr) for step in every_step])
    for step, picture in zip(every_step, pictures, strict=True):
        used = " ".join(str(strips.setdefault(strip, len(strips))) for strip in picture)
        words = list(_account(step, tr, names, base))
        words += (_line(notice, "notice") for notice in notices if step.number == 0)
        for finding in findings.get(step.number, ()):
            words.append(_line(finding.explain(lang, names=names), "review"))
        words += (_line(comment, "comment") for comment in comments[step.number])
        entries.append(f'<li data-strips="{used}">{"".join(words)}</li>')

    script = _asset("replay.js")
    return Template(_asset("replay.html")).substitute(
        {label: escaped(tr(f"pictures.page.{label}")) for label in _LABELS},
        lang=tr.lang,
        title=escaped(title(rules, tr)),
        entries="\n".join(entries),
        strips="\n".join(map(bare, strips)),
        sheet=escaped(rules.describe(lang)),
        felt=FELT,
        shape=f"{WIDTH / sum(strip.height for strip in pictures[0]):.3f}",
        style=_asset("replay.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _findings(review: Review | None, state: GameState) -> dict[int, list[Explainable]]:
    """Place each turning point at its move, and a summary of the search at the last move."""
    if review is None:
        return {}
    from trickrules.analysis import Review  # only for those who have imported it

    actions = state.actions
    if not isinstance(review, Review) or any(
        actions[point.index : point.index + 1] != ((point.seat, point.action),)
        for point in review.turning_points
    ):
        raise NotationError(f"review must be a review of this game, not {quoted(review)}.")
    found: dict[int, list[Explainable]] = {it.index + 1: [it] for it in review.turning_points}
    found.setdefault(len(actions), []).append(review)
    return found


def _aligned(pictures: list[list[Strip]]) -> list[list[Strip]]:
    """Give each strip the greatest height that it has at any step, so that no row ever moves."""
    heights = [max(strip.height for strip in row) for row in zip(*pictures, strict=True)]
    return [
        [strip._replace(height=height) for strip, height in zip(picture, heights, strict=True)]
        for picture in pictures
    ]


def _picture(record: Record, step: Step, seat: int | None, tr: Translator) -> list[Strip]:
    """Return a heading, the middle of the table, and a row for each seat and for the blind."""
    heading, *rest = _table(record, step, seat, tr)
    rules, result = step.state.rules, step.state.result
    rows = rules.players + (isinstance(rules, napoleon.Rules) and rules.blind_size > 0)
    if result is not None and result.winners:
        heading = paragraph(_winners(result, tr), fill=GOLD)
    return [heading, stacked(rest[:-rows]), *rest[-rows:]]


def _winners(result: GameResult, tr: Translator) -> str:
    if not isinstance(result, napoleon.Result):
        return tr("pictures.page.winner", winners=tr.listing(map(tr.seat, result.winners)))
    side = "napoleon" if result.won else "allies"
    return tr(f"pictures.page.{side}_won", points=result.points, contract=result.contract)


def _table(record: Record, step: Step, seat: int | None, tr: Translator) -> list[Strip]:
    gaps, event = record.gaps, next(iter(step.events), None)
    if gaps is None or step.hands is None:
        seen = step.state if seat is None else step.state.view(seat)
        return list(table_strips(cast("Table", seen), tr, event))
    # Roles are then shown only as everyone knew them: the called card's place may be made up.
    view = step.state.view(None)
    if not isinstance(view, napoleon.View):
        return list(table_strips(cast("Table", view), tr, event, step.hands))
    if view.public_state.setup.has_discarded:
        aside: Sequence[Any] | None = () if gaps.hides_discards else None
    else:
        aside = [card for card in gaps.blind if card] if view.blind else None
    return list(napoleon_strips(view, tr, cast("Any", step.hands), aside))


def _account(step: Step, tr: Translator, names: Names, base: str) -> Iterator[str]:
    """Yield the move, the ruling on it, and what came of it, as HTML."""
    lines = [_line(event.explain(tr.lang, names=names), "event") for event in step.events]
    if (ruling := step.ruling) is not None:
        why = escaped(ruling.explain(tr.lang, names=names))
        verdict = escaped(tr(f"pictures.page.{ruling.verdict}"))
        game, name, *_ = ruling.rule.split(".")
        rule = escaped(tr("pictures.page.rule", title=tr(f"{game}.rule.{name}.title")))
        if base:
            link = escaped(ruling.link(tr.lang, base=base))
            rule = f'<a href="{link}" target="_blank" rel="noopener">{rule}</a>'
        lines.insert(1, f'<p class="ruling {ruling.verdict}"><b>{verdict}</b> {why}</p>')
        lines.append(f'<p class="rule">{rule}</p>')
    if step.number == 0:  # the picture shows the hands
        lines = [_line(tr("pictures.page.deal"), "event")]
    yield from lines


def _line(words: str, kind: str) -> str:
    return f'<p class="{kind}">{escaped(words)}</p>'


def _asset(name: str) -> str:
    return (resources.files("trickrules.pictures") / name).read_text(encoding="utf-8")
