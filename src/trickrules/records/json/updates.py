"""Updates: a view without what a client already has, and how the two are joined again.

An update's `kept` says how many items at the start of each list it leaves out.
"""

from __future__ import annotations

from typing import Any

from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.core.text import is_whole, quoted
from trickrules.records.json.values import UPDATES


def checked_since(since: object, action_count: int) -> int:
    if is_whole(since) and 0 <= since <= action_count:
        return int(since)
    raise RecordError(say("records.json.since", since=quoted(since), count=action_count))


def joined(old: Any, update: Any, path: str = "$") -> Any:
    """Return the data of the whole view, from that of an earlier one."""
    game, _, kind = str(update.get("type") if isinstance(update, dict) else "").partition(".")
    if kind not in UPDATES:
        return update
    whole, since, kept = f"{game}.{UPDATES[kind]}", update.get("since"), update.get("kept")
    if not old or (old["type"], old["seat"]) != (whole, update.get("seat")):
        raise RecordError(say("records.json.other_view"), path=path)
    if not is_whole(since) or not 0 <= since <= old["action_count"]:
        cause = say("records.json.gap", since=quoted(since), count=old["action_count"])
        raise RecordError(cause, path=f"{path}.since")
    if not isinstance(kept, dict):
        raise RecordError(say("records.json.wrong_kind"), path=f"{path}.kept")
    new = {key: value for key, value in update.items() if key not in ("since", "kept")}
    for key, count in kept.items():
        are_lists = isinstance(old.get(key), list) and isinstance(new.get(key), list)
        if not (are_lists and is_whole(count) and 0 <= count <= len(old[key])):
            raise RecordError(say("records.json.wrong_kind"), path=f"{path}.kept")
        new[key] = old[key][:count] + new[key]
    if "deal" in new:
        new["deal"] = joined(old.get("deal"), new["deal"], f"{path}.deal")
    # Nothing else is carried over, so that what the update lacks is worked out anew.
    return {key: old[key] for key in ("rules", "terms") if key in old} | new | {"type": whole}
