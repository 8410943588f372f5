"""TOML as people type it, with the line of each key for errors."""

from __future__ import annotations

import difflib
import functools
import itertools
import re
from collections.abc import Iterable
from typing import Any

import tomli

from trickrules import napoleon, qk
from trickrules.catalog import PRESETS
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import RecordError, TrickrulesError
from trickrules.core.i18n import say
from trickrules.core.labels import member_words, option_words
from trickrules.core.parse_words import spellings
from trickrules.core.text import half_width, keyword, quoted
from trickrules.records.record import located
from trickrules.records.text import MOST_REMARKS, check_remark_count, plain_line

RECORD_KEYS = ("format", "names", "first", "hands", "rest", *LATER_ARGUMENTS, "actions", "rules")
_SWITCH = re.compile(r"(?i)[^:]{1,20}[: ] ?(?:true|false|on|off|yes|no|あり|なし|有り?|無し?)")
_SETTING = re.compile(r"([^:=]{1,40}?) ?([:=]) ?([^#]+)")
# An amount, a card, or a word that switches something on or off.
_AMOUNT_OR_SWITCH = (
    r"[0-9一二三四五六七八九十兩] ?(?:枚|人|個人|張|点|分|players?|cards?)|[♣♦♥♠]"
    r"|あり|なし|アリ|ナシ|[有無]り?し?$|禁止|[有無]効|不[能可用准]|沒有|\b(?:no|not|without)\b"
)


def is_a_title(line: str) -> bool:
    """Whether a line above the keys of a TOML file is only a title. `line` is plain."""
    text = line[:1000].partition("#")[0].strip()
    if "=" in line or text.startswith("[") or _SWITCH.fullmatch(text) or _is_play(text):
        return False
    label = re.split(r"[:;]|_?>", keyword(text))[0].strip()
    if keyword(label) in _labels() or label.partition(" ")[0] in _labels().keys() - _keys():
        return False
    words = re.split(r"[\s:;>]+", keyword(text[:200]))
    for count in (1, 2, 3):
        start = "_".join(words[:count])
        if difflib.get_close_matches(start, _keys(), cutoff=0.85):
            is_labelled = start == label.replace(" ", "_") or "_" in words[0]
            if start == "rules":  # "Rules of the Friday club"
                return not _names_a_preset(" ".join(words[1:]))
            # "First game of the spring, at Aki's house"
            return not is_labelled and text[0].isupper() and len(words) > 6 and "_" not in text
    return not (re.fullmatch("[a-z]+(_[a-z]+)+", words[0]) or _names_a_preset(text))


@functools.cache
def _rule_words() -> re.Pattern[str]:
    """Return a pattern that finds any mention of a rule, in any language."""
    words = [*_labels(), *(word for word, _ in member_words(napoleon.JAPANESE.settings, "ranking"))]
    words += [*_labels().values(), *spellings("napoleon", "any_rule"), *spellings("qk", "any_rule")]
    patterns = (
        rf"(?<![a-z]){re.escape(word)}s?(?![a-z])" if word.isascii() else re.escape(word)
        for word in map(keyword, words)
    )
    return re.compile("|".join([_AMOUNT_OR_SWITCH, *patterns]))


def is_a_qk_setting(line: str) -> bool:
    """Whether a line of a 数譜 sets a rule, as `penalty: one` does."""
    setting = _SETTING.match(line)
    if not setting:
        return False
    label, value = keyword(setting[1]), setting[3].strip(" \"'")
    if label in ("rules", "preset", "ルール"):
        return _names_a_preset(value)
    name = _labels().get(label, label.replace(" ", "_"))
    kind = qk.Rules().settings.types.get(name)
    if kind is None or name in ("players", "hand_size"):  # the record itself shows these
        return False
    return kind.accepts(value) or "_" in label or setting[2] == "=" or bool(_SWITCH.fullmatch(line))


def _names_a_preset(text: str) -> bool:
    name = keyword(text).strip("\"'").replace("_", "-")
    return name in PRESETS.keys() - {"qk"} or text == "qk"


def _is_play(text: str) -> bool:
    """Whether this is a move or a hand, of either game."""
    if re.search(r"(?i)[:(\[] ?[2-9ATJQKX]*[ATJQKX][2-9ATJQKX]{4,}\b", text):
        return True
    if len(re.findall(r"(?i)\b(?:10|[2-9TJQKA])[CDHS♣♦♥♠]|[♣♦♥♠](?:10|[2-9TJQKA])", text)) > 2:
        return True
    try:
        return not text.isdigit() and bool(napoleon.JAPANESE.parse_action(text.split(",")[0]))
    except TrickrulesError:
        return False


@functools.cache
def _keys() -> frozenset[str]:
    return frozenset(
        [*RECORD_KEYS, "preset", *napoleon.Rules().settings.types, *qk.Rules().settings.types]
    )


@functools.cache
def _labels() -> dict[str, str]:
    """Return each option, by what players call it."""
    return {
        keyword(label): name
        for rules in (napoleon.JAPANESE, qk.STANDARD)
        for name in rules.settings.types
        for label in option_words(rules.game, name)
    }


_BOOLEAN = re.compile(r"(?i)\b(?:true|false)\b")
# A comment, a string as TOML quotes it, or one between the quotes of a word processor.
_QUOTED = re.compile(
    r"""[#＃](.*)|("{3}(?s:.*?)(?:"{3}|\Z)|"(?:[^"\\\n]|\\.)*+"(?=\W|$)|'[^'\n]*+'(?=\W|$))"""
    r"""|["“”＂](.*?)(?:["“”＂](?=[^\S\n]*+(?:[,\]}#=，、］｝＃＝]|$))|($))"""
    r"""|['‘’＇](.*?)(?:['‘’＇](?=[^\S\n]*+(?:[,\]}#=，、］｝＃＝]|$))|($))""",
    re.MULTILINE,
)
# A key or the heading of a table, either of which may be dotted.
_KEY = re.compile(r"""(?m)^[ \t]*+(\[?)[ \t]*+([\w"'-][\w"'. \t-]*+)[=\]]""")
_TOKEN = re.compile(r'''#[^\n]*|(""".*?"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?)|(\])''', re.DOTALL)
_MOST_TITLES = 100
_LONGEST_TITLE = 2_000
_MOST_DOTS = 1_000  # the parser takes quadratic time over a key such as a.a.a.a


class Document:
    """A parsed file. Its keys are in their one spelling, and `titles` are the lines above them.

    A file that `is_only_rules` has nowhere to show a title, so none may mention a rule.
    """

    def __init__(self, text: str, *, is_only_rules: bool = False) -> None:
        comments = re.finditer(r"(?m)^[ \t]*+[#＃]", text)
        if extra := next(itertools.islice(comments, MOST_REMARKS, None), None):
            with located(line=_line_number(extra)):
                check_remark_count(MOST_REMARKS + 1)
        self.titles, text = _without_titles(text, is_only_rules)
        self._text, data = _parsed(text)
        self._lines = _lines_of_keys(self._text)
        self.data = self.with_plain_keys(data)

    def line_of(self, *keys: str) -> int | None:
        """Return the line of the first of these keys that the file has."""
        return next(filter(None, (self._lines.get(keyword(key)) for key in keys)), None)

    def lines_in(self, key: str, count: int) -> list[int | None]:
        """Return the line of each string in a list."""
        line = self.line_of(key)
        lines: list[int | None] = []
        if line:
            rest = self._text.split("\n", line - 1)[-1]
            place = rest.find("=")
            for token in _TOKEN.finditer(rest, place + 1):
                if token[2]:
                    break
                line += rest.count("\n", max(place, 0), token.start())
                place = token.start()
                lines += [line] if token[1] else []
        return (lines + [line] * count)[:count]

    def with_plain_keys(self, table: dict[str, Any]) -> dict[str, Any]:
        plain: dict[str, Any] = {}
        for key, value in table.items():
            if (name := keyword(key)) in plain:
                raise RecordError(say("core.error.given_twice", name=name), line=self.line_of(key))
            plain[name] = value
        return plain


def _line_number(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


def _without_titles(text: str, is_only_rules: bool) -> tuple[list[str], str]:
    """Return the titles, and the text with their lines left blank."""
    titles, kept, place = list[str](), [], 0
    for line in re.finditer(r"(?m)^[^\S\n]*+([^\s#＃].*)", text):
        title, plain = line[1].strip(), plain_line(line[1][:_LONGEST_TITLE])
        is_prose = "=" not in plain and not plain.startswith(("[", "```"))
        if is_only_rules and is_prose and _rule_words().search(keyword(plain)):
            cause = say("core.error.not_a_title", text=quoted(title))
            raise RecordError(cause, line=_line_number(line))
        is_too_long = is_only_rules and len(line[1]) > _LONGEST_TITLE
        if len(titles) == _MOST_TITLES or is_too_long or not is_a_title(plain):
            break
        titles.append(title)
        kept.append(text[place : line.start()])
        place = line.end()
    return titles, "".join([*kept, text[place:]])


def _lines_of_keys(text: str) -> dict[str, int]:
    """Return the first line of each key. A power card's are as in `power_cards.NAME.card`."""
    lines: dict[str, int] = {}
    number, place, table = 1, 0, list[str]()
    for key in _KEY.finditer(text):
        number, place = number + text.count("\n", place, key.start()), key.start()
        path = [keyword(part).strip("\"'") for part in key[2].split(".")[:4]]
        path = path[1:] if path[0] == "rules" and path[1:] else path
        if key[1]:
            table = path if path[0] == "power_cards" else []
        else:
            path = [*table, *path]
        for length in range(len(path)):
            lines.setdefault(".".join(path[: length + 1]), number)
    return lines


def has_keys(text: str, keys: Iterable[str]) -> bool:
    pattern = rf"""(?im)^[ \t]*(?:["']?(?:{"|".join(keys)})["']?[ \t]*=|\[rules\])"""
    return re.search(pattern, half_width(text)) is not None


def _parsed(text: str) -> tuple[str, dict[str, Any]]:
    try:
        try:
            return text, _loaded(text)
        except tomli.TOMLDecodeError:
            text = _mended(text)
            return text, _loaded(text)
    except RecursionError:
        raise RecordError(say("records.toml.deep"), line=1) from None
    except ValueError as error:  # a number with too many digits has no line
        lines = text.rstrip("\n").split("\n")
        line = min(getattr(error, "lineno", len(lines)), len(lines))
        facts = {"cause": getattr(error, "msg", str(error)), "text": quoted(lines[line - 1])}
        raise RecordError(say("records.toml.invalid", **facts), line=line) from None


def _loaded(text: str) -> dict[str, Any]:
    if _TOKEN.sub("", text).count(".") > _MOST_DOTS:
        raise RecursionError
    return tomli.loads(text)


def _mended(text: str) -> str:
    """Put right full-width signs, curly quotes, `True` and code fences, but not inside quotes."""
    pieces, place = [], 0
    for found in _QUOTED.finditer(text):
        comment, sound, double, is_open, single, is_open_too = found.groups()
        if comment is not None:
            piece = "#"
        elif double is not None and is_open is None:
            piece = f'"{double}"'
        elif single is not None and is_open_too is None:
            piece = f"'{single}'"
        else:
            piece = sound or found[0]
        pieces += [_plain(text[place : found.start()]), piece]
        place = found.end()
    return "".join([*pieces, _plain(text[place:])])


def _plain(text: str) -> str:
    unfenced = re.sub(r"(?m)^```\w*$", "", half_width(text))
    named = re.sub(r"(?<=power_cards\.)\w+", r'"\g<0>"', unfenced)  # TOML's bare keys are ASCII
    return _BOOLEAN.sub(lambda word: word[0].lower(), named)
