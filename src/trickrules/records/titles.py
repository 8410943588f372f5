"""Lines that are meant as options, and so may never pass for a title or a remark."""

from __future__ import annotations

import difflib
import functools
import re

from trickrules import napoleon, qk
from trickrules.catalog import PRESETS
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import TrickrulesError
from trickrules.core.text import keyword
from trickrules.core.voice import LANGUAGES, Voice

RECORD_KEYS = ("format", "names", "first", "hands", "rest", *LATER_ARGUMENTS, "actions", "rules")
_SWITCH = re.compile(r"(?i)[^:]{1,20}[: ] ?(?:true|false|on|off|yes|no|あり|なし|有り?|無し?)")
_SETTING = re.compile(r"([^:=]{1,40}?) ?([:=]) ?([^#]+)")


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


def is_a_qk_setting(line: str) -> bool:
    """Whether a line of a 数譜 sets a rule, as `penalty: one` does."""
    setting = _SETTING.match(line)
    if not setting:
        return False
    label, value = keyword(setting[1]), setting[3].strip(" \"'")
    if label in ("rules", "preset", "ルール"):
        return _names_a_preset(value)
    name = _labels().get(label, label.replace(" ", "_"))
    kind = qk.Rules._kinds().get(name)
    if kind is None or name in ("players", "hand_size"):  # the record itself shows these
        return False
    try:
        kind.read(value)
    except TrickrulesError:
        return "_" in label or setting[2] == "=" or bool(_SWITCH.fullmatch(line))
    return True


def _names_a_preset(text: str) -> bool:
    return keyword(text).strip("\"'").replace("_", "-") in PRESETS.keys() - {"qk"} or text == "qk"


def _is_play(text: str) -> bool:
    """A move or a hand, of either game."""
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
    return frozenset([*RECORD_KEYS, "preset", *napoleon.Rules._kinds(), *qk.Rules._kinds()])


@functools.cache
def _labels() -> dict[str, str]:
    """Each option, by what players call it."""
    return {
        keyword(Voice(lang)(f"{rules._game}.option.{name}.label")): name
        for rules in (napoleon.Rules, qk.Rules)
        for name in rules._kinds()
        for lang in LANGUAGES
    }
