"""All that the page asks, as JSON in and JSON out. `web/types.d.ts` has the shapes."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable
from typing import Any

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.voice import Voice
from trickrules.referee import pad, questions, replays, table_rules
from trickrules.referee.fields import Data

_JOBS: dict[str, Callable[..., Data]] = {
    "rules": table_rules.described,
    "open_rules": table_rules.opened,
    "ask": questions.answer,
    "pad_form": pad.setup_form,
    "new_pad": pad.begun,
    "pad": pad.changed,
    "decode": replays.text_of,
    "games": replays.games,
    "replay": replays.page,
}


def respond(request: str) -> str:
    """The reply to a request. Whatever a player can cause is an `error` in his language."""
    given: dict[str, Any] = json.loads(request)
    job, voice = _JOBS[given.pop("job")], Voice(given.pop("lang"))
    try:
        if given.get("rules"):
            given["rules"] = table_rules.read(given["rules"])
        reply = job(voice, **given)
    except TrickrulesError as error:
        options = error.options if isinstance(error, RulesError) else ()
        reply = {"error": error.explain(voice.lang), "options": options}
    except Exception as error:
        # The address keeps the question, so a page that stopped here would stop at every reload.
        traceback.print_exc()
        reply = {"error": voice("referee.error.fault", cause=type(error).__name__), "options": ()}
    return json.dumps(reply)
