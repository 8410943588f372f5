"""The public functions. Each imports its format when called, to keep `import trickrules` light."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from types import UnionType
from typing import Any, Literal, TypeVar, overload

from trickrules import napoleon, qk
from trickrules.core.checks import items
from trickrules.core.errors import RecordError
from trickrules.core.game import GameRules, GameState, GameView
from trickrules.core.i18n import Names, language, say
from trickrules.core.option_types import OwnRule
from trickrules.core.options import own_rules
from trickrules.core.text import is_whole, quoted
from trickrules.match.match import Match
from trickrules.match.standings import MatchView
from trickrules.records.record import Comments, Record, RulesChoice
from trickrules.records.text import decoded

T = TypeVar("T")


def load_rules(
    path: str | os.PathLike[str], *, extensions: Iterable[OwnRule] = (), encoding: str | None = None
) -> GameRules:
    """Read a house-rules file: TOML with a `preset`, and the options that differ.

    `extensions` and `encoding` are as for `read_record`.
    """
    from trickrules.records.toml import house_rules

    return house_rules.read_rules(house_rules.read_file(path), extensions, encoding)


def read_record(
    text: str | bytes,
    *,
    rules: GameRules | None = None,
    extensions: Iterable[OwnRule] = (),
    encoding: str | None = None,
) -> Record:
    """Replay a TOML record, a Napoleon sheet (ナポ譜) or a QK post (数譜).

    A fault, or a second game, is a `RecordError` with its line.

    Args:
        text: The record, or a whole post that has it.
        rules: Rules to read it under, instead of its own. A 数譜 is otherwise read under
            `qk-online` (`qk` if it has a discard), with its number of players and its hand size.
            A sheet that names no rules is read under a preset that fits it.
        extensions: Your own powers, scorings and prime filters that the record names.
        encoding: The encoding of bytes that are not Unicode, such as `cp932` for Shift_JIS or
            `cp950` for Big5. It is never guessed.
    """
    from trickrules.records import reading

    (_, game), *others = reading.with_lines(text, _choice(rules), own_rules(extensions), encoding)
    if others:
        raise RecordError(say("records.sufu.several", count=1 + len(others)), line=others[0][0])
    if isinstance(game, RecordError):
        raise game
    return game


def read_records(
    text: str | bytes,
    *,
    rules: GameRules | None = None,
    extensions: Iterable[OwnRule] = (),
    encoding: str | None = None,
) -> tuple[Record, ...]:
    """Replay each game in a text, such as a post about a match. See `read_record`."""
    from trickrules.records import reading

    records = []
    for game in reading.each(text, _choice(rules), own_rules(extensions), encoding):
        if isinstance(game, RecordError):
            raise game
        records.append(game)
    return tuple(records)


def _choice(rules: object) -> RulesChoice:
    if not isinstance(rules, napoleon.Rules | qk.Rules | None):
        raise RecordError(f"rules must be rules, such as preset('qk'), not {quoted(rules)}.")
    return RulesChoice(rules)


def write_record(
    state: GameState,
    *,
    format: Literal["toml", "sheet", "sufu"] = "toml",
    names: Sequence[str] | None = None,
    comments: Iterable[tuple[int, str]] = (),
    lang: str = "en",
) -> str:
    """Write a game, finished or not, as a record for people. It shows every hand.

    Args:
        state: The game.
        format: `toml` for any game, `sheet` (ナポ譜) for Napoleon, or `sufu` (数譜) for QK. A 数譜
            has no place for the rules or the undrawn deck, and its first player reads back as
            seat 0.
        names: A name for each seat.
        comments: `(n, text)` pairs: remarks to stand after the first `n` actions.
        lang: The language of a sheet's headings: `en`, `ja` or `zh-Hant`.
    """
    from trickrules.records import writing

    if not isinstance(state, GameState):
        raise RecordError(f"Expected the state of a game, not {quoted(state)}.")
    labels, remarks = _names(names, state.rules.players), _comments(comments, len(state.actions))
    return writing.write(state, format, labels, remarks, language(lang))


def _names(names: object, players: int) -> list[str] | None:
    if names is None:
        return None
    given = items("a list of names", names)
    if len(given) != players or not all(isinstance(name, str) for name in given):
        raise RecordError(say("records.toml.names", players=players, names=quoted(given)))
    return list(map(str, given))


def _comments(comments: object, actions: int) -> Comments:
    checked = []
    for comment in items("a list of (n, text) pairs", comments):
        match comment:
            case (number, str(text)) if is_whole(number) and 0 <= number <= actions:
                checked.append((int(number), text))
            case _:
                raise RecordError(
                    f"A comment is (n, text), with n from 0 to {actions}: {quoted(comment)}."
                )
    return tuple(checked)


def write_match(match: Match) -> str:
    """Write a match, finished or not, as a TOML record for people. It shows every hand."""
    from trickrules.records.toml import matches

    if not isinstance(match, Match):
        raise RecordError(f"Expected a match, not {quoted(match)}.")
    return matches.write(match)


def read_match(
    text: str | bytes, *, extensions: Iterable[OwnRule] = (), encoding: str | None = None
) -> Match:
    """Replay the TOML record of a match. A fault is a `RecordError` with its line.

    Args:
        text: The record, or the JSON of a match.
        extensions: Your own rules that the record names.
        encoding: That of bytes, as for `read_record`.
    """
    from trickrules.records.toml import matches

    whole = decoded(text, encoding)
    if whole.lstrip().startswith("{"):
        return loads(whole, extensions=extensions, expect=Match)
    return matches.read(whole, own_rules(extensions))


def dumps(
    thing: object, *, lang: str | None = None, names: Names = None, since: int | None = None
) -> str:
    """Write rules, a state, a match, a view, a draft, an action, an event or a decision as JSON.

    A state or a match holds every secret, so send a player only their view.

    Args:
        thing: What to store or send.
        lang: Adds an `explanation` in this language to each event, ruling, trick and result,
            and a label to each legal action, tap, phase and role.
        names: The players' names, for those explanations.
        since: Makes a view an update, for a client that has the view at this `action_count`:
            it leaves out the rules, and the events, tricks and results until then.
    """
    from trickrules.records.json import writing

    return writing.dumps(thing, lang=lang, names=names, since=since)


@overload
def loads(
    text: str | bytes,
    *,
    extensions: Iterable[OwnRule] = (),
    expect: type[T],
    onto: GameView | MatchView | None = None,
    encoding: str | None = None,
) -> T: ...
@overload
def loads(
    text: str | bytes,
    *,
    extensions: Iterable[OwnRule] = (),
    expect: UnionType | None = None,
    onto: GameView | MatchView | None = None,
    encoding: str | None = None,
) -> Any: ...
def loads(
    text: str | bytes,
    *,
    extensions: Iterable[OwnRule] = (),
    expect: type | UnionType | None = None,
    onto: GameView | MatchView | None = None,
    encoding: str | None = None,
) -> Any:
    """Read what `dumps` wrote. It is safe on text from strangers: any fault is a `RecordError`.

    Args:
        text: The JSON.
        extensions: Your own powers, scorings and prime filters, which are stored only by name.
        expect: A class such as `qk.View`, or a union such as `qk.Action`. Anything else is refused.
        onto: The view that an update continues, or that a draft was made from.
        encoding: The encoding of bytes, as for `read_record`.
    """
    from trickrules.records.json import reading

    if not isinstance(expect, type | UnionType | None):
        raise RecordError(f"expect must be a class, such as qk.View, not {quoted(expect)}.")
    return reading.loads(decoded(text, encoding), extensions=extensions, expect=expect, onto=onto)


def json_schema(name: str | None = None, *, lang: str = "en") -> dict[str, Any]:
    """Return the JSON Schema (draft 7) for all that `dumps` writes.

    Args:
        name: Narrows it to one `type` such as `qk.view`, to a game such as `qk`, or to
            `house-rules` for such a file.
        lang: The language in which the options are described.
    """
    from trickrules.records.json import schema

    return schema.json_schema(name, lang)
