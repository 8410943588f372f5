"""The Play tab: a deal against bots."""

from __future__ import annotations

from trickrules.catalog import AnyRules
from trickrules.core.i18n import Translator
from trickrules.disputes.wording import title
from trickrules.referee.fields import Data


def play(tr: Translator, *, rules: AnyRules) -> Data:
    return {"title": title(rules, tr)}


JOBS = {"play": play}
