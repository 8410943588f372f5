"""The library's messages, reworded for someone who types flags at a shell."""

from __future__ import annotations

import re
from typing import Any

import click

from trickrules.core.errors import TrickrulesError
from trickrules.core.i18n import Message, Translator

_KEYWORD = re.compile(r"(?<![-a-z_])([a-z][a-z_]+)=(True|'[^']*'|\[[^]]*\]|(?![{a-zA-Z0-9]))")
_PLAY = re.compile(r"""(['"]?)([0-9ATJQKX=]*[|*^][0-9ATJQKX=|*^]*[0-9ATJQKX])\1""")


def with_quoted_plays(text: str) -> str:
    """Put double quotes around each QK play that a shell would change.

    bash takes `|` and `*` for its own, and cmd takes `|` and `^`. Only double quotes work in both.
    """
    return _PLAY.sub(lambda play: f'"{play[2]}"' if "=" in play[2] else play[0], text)


class CommandTranslator(Translator):
    """Names flags where the library names Python's keyword arguments.

    A message writes a keyword as `max_size=`, which becomes `--max-size`. If a message needs more
    than that, the command has its own text for it under `cli.instead`.
    """

    def __call__(self, key: str, /, **facts: object) -> str:
        if key.startswith("core.error.whole."):
            name = facts["name"]
            argument = name.key.rpartition(".")[2] if isinstance(name, Message) else name
            facts["name"] = _flags().get(argument, name)
        if isinstance(advice := facts.get("advice"), str):
            usable = (it for it in _KEYWORD.finditer(advice) if it[1] in _flags())
            facts["advice"] = " / ".join(map(_as_flag, usable))
        return super().__call__(key, **facts)

    def _entry(self, key: str) -> Any:
        entry = super()._entry(own if self.has(own := f"cli.instead.{key}") else key)
        return _KEYWORD.sub(_as_flag, entry) if isinstance(entry, str) else entry


def explained(error: TrickrulesError, lang: str) -> str:
    """Return an error in the command's words."""
    tr = CommandTranslator(lang, error.names)
    return with_quoted_plays(tr.render(error.as_message()))


def _as_flag(keyword: re.Match[str]) -> str:
    values = ",".join(re.findall(r"\w+", keyword[2].replace("True", "")))
    return f"--{keyword[1].replace('_', '-')} {values}".rstrip()


def _flags() -> dict[object, str]:
    """Return the flags of the running command, by the names of their arguments."""
    context = click.get_current_context()
    command = context.command
    if isinstance(command, click.Group):  # an error has left the subcommand by now
        command = command.commands[context.invoked_subcommand or ""]
    return {it.name: max(it.opts, key=len) for it in command.params}
