"""Messages, and translating them into English, Japanese and Chinese.

A `Message` is a sentence that has no language yet. A `Translator` looks it up in the catalogues,
`locales/LANGUAGE/PART/*.toml`, which are read when first needed. A key such as
`napoleon.rule.mighty.wins` is the name of a part, followed by the path through its tables.

An entry may be a list of forms, newest first. A message stored by an earlier release lacks the
newer facts, so it takes the first form that it can fill. A placeholder may name a style:

- `{x:seat}`, `{x:place}`: a player's name, or else the seat or the place in a trick;
- `{x:cards}`: Napoleon cards, with suit signs;
- `{x:row}`: QK cards that do not spell a number;
- `{x:bid}`: a Napoleon bid;
- `{x:word}`: each word of the value, from the part's `word` table;
- `{x:option}`: an option, given as `game.name`. Only English says its name without its label;
- any other style is a noun of the part's `count` table, to be counted.

A fact named `x.ja` is the Japanese label of `x`, such as a user's own rule, and replaces it.
"""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from trickrules.core.text import as_text, keyword, quoted

Names = Sequence[str] | Mapping[int, str] | None


class Message(NamedTuple):
    """A message is one sentence of a reason, in no language yet. JSON holds them under `why`.

    Attributes:
        key: A stable name, such as `napoleon.rule.mighty.wins`.
        facts: `(name, value)` pairs that fill its placeholders. Only errors nest messages.
    """

    key: str
    facts: tuple[tuple[str, Fact], ...] = ()


Fact = int | str | Message


def say(key: str, /, **facts: object) -> Message:
    return Message(key, tuple([(name, _fact(fact)) for name, fact in facts.items()]))


def joined(*sentences: Message | str) -> Message:
    """Join several sentences into one message, which has no key."""
    return Message("", tuple(("", sentence) for sentence in sentences))


def _fact(fact: object) -> Fact:
    if type(fact) is int and fact.bit_length() > 10_000:  # more than Python will print
        return "a huge number"
    if type(fact) is int or isinstance(fact, Message):
        return fact
    if isinstance(fact, Exception) and isinstance(fact, Explainable):
        return fact.as_message()
    return str(fact)


class Explainable:
    """This is the base of all that can be put into words: actions, events, decisions, errors."""

    __slots__ = ()

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """Put this into words, in `en`, `ja` or `zh-Hant`. `names` stand for the seats."""
        return Translator(lang, names).render(self.as_message())

    def __str__(self) -> str:
        return self.explain()

    def as_message(self) -> Message:
        return joined(*self.sentences())

    def sentences(self) -> Iterable[Message]:
        raise NotImplementedError


LANGUAGES = ("en", "ja", "zh-Hant")
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# Tags, and the names that Windows gives its locales.
_JAPANESE = re.compile(r"(ja|japanese)(_.*)?")
_TRADITIONAL = re.compile(
    r"zh(_(hant|tw|hk|mo|cht)(_.*)?)?|chinese(_(taiwan|hong kong|maca[ou])| \(traditional\)).*"
)


def language(lang: object) -> str:
    """Find the language of a tag, or of a locale's name such as `ja_JP.UTF-8`."""
    if isinstance(lang, str):
        if lang in LANGUAGES:
            return lang
        tag = re.split("[.@]", keyword(lang))[0]
        if _TRADITIONAL.fullmatch(tag):
            return "zh-Hant"
        if _JAPANESE.fullmatch(tag):
            return "ja"
        if (base := tag.partition("_")[0]) in LANGUAGES:
            return base
    raise NotationError(
        say("core.error.no_language", name=quoted(lang), languages=", ".join(LANGUAGES))
    )


@functools.cache
def catalogue(lang: str, part: str) -> dict[str, Any]:
    """Load one part's messages, by dotted key."""
    import tomllib
    from importlib import resources

    def flat(table: dict[str, Any], prefix: str) -> Iterable[tuple[str, Any]]:
        for name, value in table.items():
            if isinstance(value, dict):
                yield from flat(value, f"{prefix}.{name}")
            else:
                yield f"{prefix}.{name}", value

    folder = resources.files("trickrules.core") / "locales" / lang / part
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".toml")), key=str)
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {key: entry for table in tables for key, entry in flat(table, part)}


@functools.cache
def _pieces(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(string.Formatter().parse(template))


class Translator:
    """Puts messages into one language, with the players' names."""

    def __init__(self, lang: str = "en", names: Names = None) -> None:
        self.lang = language(lang)
        if isinstance(names, str | bytes) or not isinstance(names, Sequence | Mapping | None):
            raise NotationError(f"names must be a list with a name a seat, not {quoted(names)}.")
        self.names = dict(names if isinstance(names, Mapping) else enumerate(names or ()))

    def __call__(self, key: str, /, **facts: object) -> str:
        form = self._entry(key)
        if not isinstance(form, str):
            fit = (
                it for it in form if all(not name or name in facts for _, name, *_ in _pieces(it))
            )
            form = next(fit, form[-1])
        return self._fill(form, key.partition(".")[0], facts)

    def has(self, key: str) -> bool:
        return key in catalogue(self.lang, key.partition(".")[0])

    def render(self, message: Message) -> str:
        if message.key:
            return self(message.key, **dict(message.facts)).rstrip(" ")
        sentences = (self._styled(sentence, "", "") for _, sentence in message.facts)
        return self("core.between_sentences").join(filter(None, sentences))

    def listing(self, things: Iterable[object]) -> str:
        return self("core.between_items").join(map(str, things)) or self("core.none")

    def seat(self, seat: int) -> str:
        return as_text(self.names[seat]) if seat in self.names else self("core.seat", n=seat)

    def card(self, card: str) -> str:
        if len(card) == 1:  # of QK
            return card
        if card[1] not in SUIT_SIGNS:
            return self(f"napoleon.word.{card}")
        return self("core.card", rank=card[0].replace("T", "10"), suit=SUIT_SIGNS[card[1]])

    def option_name(self, game: str, name: str) -> str:
        if self.lang == "en":
            return name
        return f"「{self(f'{game}.option.{name}.label')}」（{name}）"

    def _entry(self, key: str) -> Any:
        return catalogue(self.lang, key.partition(".")[0])[key]

    def _fill(self, template: str, part: str, facts: Mapping[str, object]) -> str:
        text = ""
        for literal, name, style, _ in _pieces(template):
            text += literal
            if name:
                label = facts.get(f"{name}.{self.lang}") or facts.get(f"{name}.en")
                words = str(label) if label else self._styled(facts[name], style or "", part)
                if style == "cards" and not text and template.endswith("."):  # "The joker wins."
                    words = words[:1].upper() + words[1:]
                text += words
        return text

    def _styled(self, value: Any, style: str, part: str) -> str:
        match style:
            case "":
                return self.render(value) if isinstance(value, Message) else str(value)
            case "seat":
                return self.seat(value)
            case "place":
                return self.seat(value) if value in self.names else self("core.place", n=value + 1)
            case "cards":
                return self.listing(map(self.card, str(value).split()))
            case "row":
                return self("qk.between_cards").join(str(value))
            case "bid":
                count, suit = str(value)[:-1], str(value)[-1]
                return str(value) if suit.isdigit() else count + SUIT_SIGNS.get(suit, "NT")
            case "option":
                return self.option_name(*str(value).split("."))
            case "word":
                return self.listing(self.word(part, word) for word in str(value).split())
        forms = self._entry(f"{part}.count.{style}")
        return self._fill(
            forms if isinstance(forms, str) else forms[value != 1], part, {"n": value}
        )

    def word(self, part: str, word: str) -> str:
        """Translate a term of the game. The name of a user's own rule stays as it is."""
        key = f"{part}.word.{word}"
        return self(key) if self.has(key) else word


# These two errors live here because an unknown language is an error, and errors are translated.
# Import them from `errors`, with the others.


class TrickrulesError(Explainable, ValueError):
    """This is the base of every error that the library raises.

    `str(error)` is in English. `explain` translates any error that a player can cause. A mistake
    that only a program can make, such as an argument of the wrong type, stays in English.
    """

    __module__ = "trickrules.core.errors"
    _why: Message | None = None
    names: Names = None  # the players whom a record named

    def __init__(self, *args: object) -> None:
        if args and isinstance(args[0], Message):
            self._why = args[0]
            args = (self._english(),)
        super().__init__(*args)

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """Return the cause in `en`, `ja` or `zh-Hant`. `names` stand for the seats."""
        return super().explain(lang, names=names or self.names)

    def as_message(self) -> Message:
        return self._why or joined(ValueError.__str__(self))

    def __str__(self) -> str:
        return ValueError.__str__(self)

    def _english(self) -> str:
        return Translator(names=self.names).render(TrickrulesError.as_message(self))


class NotationError(TrickrulesError):
    """A card, an action or another argument cannot be read."""

    __module__ = "trickrules.core.errors"
