"""What the players agree on: the rules, when the match ends, who opens, and who is playing."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.checks import checked_seat, did_you_mean, items, whole
from trickrules.core.errors import RulesError
from trickrules.core.i18n import Message, say
from trickrules.core.text import half_width, keyword, quoted

Person = int | str
"""An index into the names of a match, or one of those names."""

MOST_DEALS = 10_000
MOST_PEOPLE = 100
LARGEST_SCORE = 2**53 - 1  # what JSON carries exactly
LIMITS = {"deals": MOST_DEALS, "first_to": MOST_DEALS, "target": LARGEST_SCORE}
_LONGEST_TEXT = 100
# These would move a terminal's cursor, reverse the text, or fail to be saved.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

OPENERS: dict[str, dict[str, Callable[[Any], int] | None]] = {
    "napoleon": {
        "left": None,
        "same": None,
        "napoleon": lambda result: result.napoleon,
        "adjutant": lambda it: it.napoleon if it.adjutant is None else it.adjutant,
    },
    "qk": {
        "left": None,
        "same": None,
        "winner": lambda result: result.places[0],
        "loser": lambda result: result.places[-1],
    },
}
"""Each game's ways to choose an opener. A function finds that seat in the last result."""


class Terms(NamedTuple):
    """The arguments of `Match`."""

    rules: AnyRules
    deals: int | None = None
    first_to: int | None = None
    target: int | None = None
    opener: str = "left"
    first: int = 0
    names: tuple[str, ...] | None = None

    def checked(self) -> Self:
        """Return these terms with the rules, the limits and the opener checked."""
        rules = self.rules
        if not isinstance(rules, napoleon.Rules | qk.Rules):
            raise RulesError(f"Expected rules, such as preset('qk'), not {quoted(rules)}.")
        opener = keyword(self.opener) if isinstance(self.opener, str) else ""
        if opener not in OPENERS[rules.game]:
            hint = did_you_mean("", OPENERS[rules.game])
            raise RulesError(say("match.error.opener", name=quoted(self.opener), hint=hint))
        limits: dict[str, Any] = {
            name: whole(name, limit, 1, most)
            for name, most in LIMITS.items()
            if (limit := getattr(self, name)) is not None
        }
        return self._replace(opener=opener, **limits)

    def with_people(self, names: object, first: object, is_stored: bool) -> Self:
        """Return these terms with the people who start the match."""
        terms, players = self, self.rules.players
        if names is not None:
            given = items("a list of names", names)
            if len(given) < players:
                raise RulesError(say("match.error.names", players=players, count=len(given)))
            if is_stored and len(given) == players:  # 0.2.0 let names repeat, or be empty
                terms = self._replace(names=tuple(one_line("name", name) for name in given))
            else:
                for name in given:
                    terms = terms.with_name(len(terms.names or ()), name)
        return terms._replace(first=terms.person("first", first, len(terms.names or ()) or players))

    def with_name(self, person: int, given: object) -> Self:
        """Return these terms with a name that nobody else has, for an old or a new person."""
        name, names = one_line("name", given), self.names or ()
        if not _plain(name):
            raise RulesError(say("match.error.empty_name"))
        if set(self.people_called(name)) - {person}:
            raise RulesError(say("match.error.same_name", name=name))
        if person == MOST_PEOPLE:
            raise RulesError(say("match.error.crowd", most=MOST_PEOPLE))
        return self._replace(names=(*names[:person], name, *names[person + 1 :]))

    def people_called(self, name: str) -> list[int]:
        wanted = _plain(name)
        return [person for person, it in enumerate(self.names or ()) if _plain(it) == wanted]

    def person(self, argument: str, given: object, people: int) -> int:
        """Return the index of a person who is given by index or by name."""
        if not (isinstance(given, str) and self.names):
            return checked_seat(argument, given, people)
        if not (found := self.people_called(given)):
            names = ", ".join(self.names)
            raise RulesError(say("match.error.nobody", name=quoted(given), names=names))
        if len(found) > 1:
            raise RulesError(say("match.error.shared_name", name=given))
        return found[0]

    def name(self, person: int) -> str | Message:
        return self.names[person] if self.names else say("core.seat", n=person)


TERMS = Terms._fields[1:]
"""The names of the keyword arguments of `Match`."""


def one_line(kind: str, text: object) -> str:
    """Check a name or a note."""
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT or _NOT_TEXT.search(text):
        raise RulesError(say(f"match.error.{kind}", name=quoted(text), most=_LONGEST_TEXT))
    return str(text)


def _plain(name: str) -> str:
    return half_width(name).strip()
