"""`replay_page`: a game as one HTML file.

Every step is plain HTML, and the script only chooses which to show. No text from a record is
ever put into the script.
"""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator, Sequence
from importlib import resources
from string import Template
from typing import cast

from trickrules.core.errors import NotationError
from trickrules.core.game import GameState, optional_seat
from trickrules.core.messages import Names
from trickrules.core.text import quoted
from trickrules.core.voice import Voice
from trickrules.pictures.canvas import FELT, Strip, bare
from trickrules.pictures.drawing import Table, table_strips
from trickrules.pictures.lettering import escaped
from trickrules.records.record import Record, Step, comments_by_step, steps

_LABELS = ("first", "back", "forward", "last", "position", "keys", "moves", "rules")


def replay_page(
    record_or_state: Record | GameState, *, lang: str = "en", seat: int | None = None
) -> str:
    """One self-contained HTML page that steps through a game with its rulings.

    Args:
        record_or_state: The game. A record brings its names and comments.
        lang: `en`, `ja` or `zh-Hant`.
        seat: Whose eyes to see it through. The page then holds nothing that the seat has not
            seen: no other hand, no ruling on another's move, and no comment, since either can
            speak of hidden cards. Without a seat, every hand is shown.

    Raises:
        NotationError: If the game is neither a record nor a state, or the language is unknown.
    """
    record = record_or_state if isinstance(record_or_state, Record) else Record(record_or_state)
    if not isinstance(record.state, GameState):
        raise NotationError(f"A replay needs a record or a state, not {quoted(record.state)}.")
    rules, voice = record.state.rules, Voice(lang, record.names)
    seat = optional_seat(seat, rules.players)
    comments = comments_by_step(record.comments, seat)

    # Most strips outlast many steps, so each is stored once.
    strips: dict[Strip, int] = {}
    entries = []
    for step in steps(record.state, seat):
        used = [strips.setdefault(strip, len(strips)) for strip in _picture(step, seat, voice)]
        words = "".join(_account(step, comments[step.number], voice, record.names))
        entries.append(f'<li data-strips="{" ".join(map(str, used))}">{words}</li>')

    notices = [voice("pictures.page.filled_in")] if record.filled_in else []
    notices += [] if seat is None else [voice("pictures.page.seat", seat=seat)]
    script = _asset("replay.js")
    return Template(_asset("replay.html")).substitute(
        {label: escaped(voice(f"pictures.page.{label}")) for label in _LABELS},
        lang=voice.lang,
        title=escaped(_title(record, voice)),
        notices="".join(_line(notice, "notice") for notice in notices),
        entries="\n".join(entries),
        strips="\n".join(map(bare, strips)),
        sheet=escaped(rules.describe(lang)),
        felt=FELT,
        style=_asset("replay.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _picture(step: Step, seat: int | None, voice: Voice) -> Iterator[Strip]:
    seen = cast("Table", step.state if seat is None else step.state.view(seat))
    return table_strips(seen, voice, step.events[0])


def _account(step: Step, comments: Sequence[str], voice: Voice, names: Names) -> Iterator[str]:
    """The move, the ruling on it, what came of it, and what the record says."""
    told = [_line(event.explain(voice.lang, names=names), "event") for event in step.events]
    if ruling := step.ruling:
        why = escaped(ruling.explain(voice.lang, names=names))
        verdict = escaped(voice(f"pictures.page.{ruling.verdict}"))
        rule = f"<code>{escaped(ruling.rule)}</code>"
        told.insert(1, f'<p class="ruling {ruling.verdict}"><b>{verdict}</b> {why} {rule}</p>')
    if step.number == 0:  # the picture shows the hands
        told = [_line(voice("pictures.page.deal"), "event")]
    yield from told
    yield from (_line(comment, "comment") for comment in comments)


def _title(record: Record, voice: Voice) -> str:
    rules = record.state.rules
    preset, changed = rules._nearest_preset
    title = voice(f"{rules._game}.preset.{preset}.title")
    return voice("pictures.page.house_rules", title=title) if changed else title


def _line(words: str, kind: str) -> str:
    return f'<p class="{kind}">{escaped(words)}</p>'


def _asset(name: str) -> str:
    return (resources.files("trickrules.pictures") / name).read_text(encoding="utf-8")
