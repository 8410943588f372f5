"""Writing a record in one of its formats, and refusing whatever would not read back."""

from __future__ import annotations

import re
from collections.abc import Sequence

from trickrules import napoleon, qk
from trickrules.core.errors import RecordError
from trickrules.core.game import GameState
from trickrules.core.i18n import say
from trickrules.core.text import keyword, quoted
from trickrules.records import reading
from trickrules.records.record import Comments, Record, RulesChoice, lettered
from trickrules.records.sheet import writing as sheet
from trickrules.records.sufu import writing as sufu
from trickrules.records.text import (
    check_action_count,
    check_remark_count,
    check_size,
    name_key,
    plain_line,
)
from trickrules.records.toml import games

_LONGEST_NAME = 100  # with the longest move, a line stays below the limit


def write(
    state: GameState, format: object, names: list[str] | None, comments: Comments, lang: str
) -> str:
    kind = keyword(format) if isinstance(format, str) else ""
    check_action_count(len(state.actions))
    check_remark_count(sum(len(text.splitlines()) or 1 for _, text in comments))
    # No file can hold half of a character, and only TOML can escape what would garble a file.
    unfit = "[\ud800-\udfff]" if kind == "toml" else "[\ud800-\udfff\0]|\x1b[$]"
    for text in (*(names or ()), *(text for _, text in comments)):
        if re.search(unfit, text):
            raise RecordError(say("records.write.text", text=quoted(text)))

    def written(game: GameState, labels: Sequence[str] | None, remarks: Comments = ()) -> str:
        if kind == "toml":
            return games.write(game, labels, remarks)
        if kind in ("sheet", "ナポ譜") and isinstance(game, napoleon.State):
            return sheet.write(game, labels or lettered(game.rules.players), remarks, lang)
        if kind in ("sufu", "数譜") and isinstance(game, qk.State):
            return sufu.write(game, labels, remarks)
        raise RecordError(say(f"records.write.format.{game.rules.game}", name=quoted(format)))

    text = written(state, names, comments)
    check_size(text)
    if names and kind != "toml":  # these formats have no way to quote a name
        if len({name_key(plain_line(name)) for name in names}) < len(names):
            raise RecordError(say("records.write.same_names"))
        if not _reads_back(text, state, names):
            spare = [f"~{letter}" for letter in lettered(len(names))]
            alone = ([*spare[:seat], name, *spare[seat + 1 :]] for seat, name in enumerate(names))
            culprits = (
                name
                for name, labels in zip(names, alone, strict=True)
                if not _reads_back(written(state, labels), state, labels)
            )
            raise RecordError(say("records.write.name", name=quoted(next(culprits, names))))
    return text


def _reads_back(text: str, state: GameState, names: Sequence[str]) -> bool:
    game, *others = reading.each(text, RulesChoice(state.rules), [])  # type: ignore[arg-type]
    return (
        isinstance(game, Record)
        and not others
        and sorted(game.names or ()) == sorted(map(plain_line, names))
        and [action for _, action in game.state.actions] == [action for _, action in state.actions]
        and all(len(name) <= _LONGEST_NAME and name.splitlines() == [name] for name in names)
    )
