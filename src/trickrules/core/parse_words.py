"""Reading back what the catalogues print, in whichever language it was printed.

Only text that is not plain notation comes here, so no catalogue is loaded for a program's moves.
"""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Iterator, Mapping

from trickrules.core.i18n import LANGUAGES, Message, catalogue
from trickrules.core.text import half_width, quoted

_LONGEST = 2_000  # of a sentence: no action is written longer
_FULL_STOP = re.compile(r"。\s*|\.(?:\s+|$)")


def spellings(part: str, word: str) -> Iterator[str]:
    """Yield a term as each language prints it, and as the `typed` tables say it is typed."""
    for lang in LANGUAGES:
        for table in ("word", "typed"):
            forms = catalogue(lang, part).get(f"{part}.{table}.{word}", "")
            yield from filter(None, forms.split("|"))


def folded(text: str) -> str:
    """Strip a label of what people leave out or change when they type it."""
    return re.sub(r"""[\s_\-"'’“”「」\[\]]""", "", half_width(text)).casefold()


class Vocabulary:
    """Puts notation in place of players' words. `meanings` gives that of each term of a part."""

    def __init__(self, part: str, meanings: Mapping[str, str]) -> None:
        self._meanings = {
            half_width(spelling).upper(): meaning
            for word, meaning in meanings.items()
            for spelling in spellings(part, word)
        }
        # The longest word wins, and an English one must stand apart.
        words = sorted(self._meanings, key=len, reverse=True)
        apart = "(?<![A-Z]){}(?![A-Z])"
        self._words = re.compile(
            "|".join((apart if word.isascii() else "{}").format(re.escape(word)) for word in words)
        )

    def __call__(self, text: str) -> str:
        text = " ".join(half_width(text).upper().split())
        return self._words.sub(lambda found: self._meanings[found[0]], text)


def as_typed(cause: Message, text: str) -> Message | str:
    """Make an error quote the user's own text, and not the notation that it was turned into.

    If it quotes something that is no part of that text, the result is empty.
    """
    facts = dict(cause.facts)
    for name in facts.keys() & {"text", "piece"}:
        part = str(facts[name])[1:-1].strip()
        if not (found := re.search(re.escape(part), text, re.IGNORECASE)):
            return ""
        facts[name] = quoted(found[0])
    return cause._replace(facts=tuple(facts.items()))


def action_sentences(part: str, text: str) -> list[tuple[str, str]] | None:
    """Read what `action.explain` said: each sentence's name, and its facts joined by `;`."""
    if len(text) > _LONGEST:
        return None
    sentences = []
    for sentence in filter(None, _FULL_STOP.split(half_width(text).strip())):
        for name, pattern in _action_patterns(part):
            if found := pattern.fullmatch(sentence):
                sentences.append((name, ";".join(found.groups())))
                break
        else:
            return None
    return sentences or None


@functools.cache
def _action_patterns(part: str) -> list[tuple[str, re.Pattern[str]]]:
    """List the sentences for actions. Those with the most fixed words are surest, and go first."""
    found = []
    for lang in LANGUAGES:
        for key, entry in catalogue(lang, part).items():
            forms = [entry] if isinstance(entry, str) else entry
            for form in forms if key.startswith(f"{part}.action.") else ():
                pieces = list(string.Formatter().parse(half_width(form).rstrip("。.")))
                pattern = "".join(re.escape(it[0]) + ("(.+?)" if it[1] else "") for it in pieces)
                weight = sum(len(it[0]) for it in pieces)
                found.append((-weight, key.rpartition(".")[2], pattern))
    return [(name, re.compile(pattern, re.IGNORECASE)) for _, name, pattern in sorted(found)]
