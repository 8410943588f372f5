"""One question in, one whole answer out, as plain data. The command and the page both ask here."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from attrs import frozen

from trickrules import napoleon
from trickrules.catalog import PRESETS
from trickrules.core.checks import did_you_mean
from trickrules.core.errors import NotationError, RulesError, TrickrulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import Translator, joined, say
from trickrules.core.ruling import Decision, UndecidedError, agree
from trickrules.core.text import quoted
from trickrules.disputes.changes import Agreement, Survey, where_rules_differ
from trickrules.disputes.questions import QUESTIONS, Posed, checked
from trickrules.disputes.wording import headline, lacks, rules_name, status, title

__all__ = ["QUESTIONS", "Data", "ask"]

Data = dict[str, Any]
_MOST_VALUES = 14  # on a line


def ask(
    question: str,
    rules: GameRules,
    arguments: Mapping[str, object],
    *,
    lang: str = "en",
    compare: bool = False,
    far_fetched: bool = False,
    is_default: bool = False,
    is_hasty: bool = False,
    base: str = "",
    draw: Callable[[object], object] | None = None,
    store: Callable[[Decision], object] | None = None,
) -> Data:
    """Answer one of `QUESTIONS`. `docs/reference/commands.md` lists the keys of the answer.

    Args:
        question: `trick`, `follow`, `bid`, `score` or `judge`.
        rules: The table's rules.
        arguments: What is on the table, as players type it. `None` and `""` are not given.
        lang: The language of every text in the answer.
        compare: Whether to add the answer of each preset, and what would change it.
        far_fetched: Whether to list even the changes that no table is likely to play.
        is_default: Whether nobody chose the rules. Then the language's own game is heard too.
        is_hasty: Whether to leave `options` and `changes` empty, which take most of the time.
        base: Where the manual is served.
        draw: Makes each of the `pictures`, from a trick, a play or some cards.
        store: Makes `answer`, and the `answers` of each group, from a decision.
    """
    if question not in QUESTIONS:
        hint = did_you_mean(str(question), QUESTIONS)
        raise NotationError(say("disputes.error.no_question", name=quoted(question), hint=hint))
    if rules._game != QUESTIONS[question].game:
        raise RulesError(say("core.error.other_question", game=rules._game))
    voice, told = Translator(lang), checked(question, arguments)
    posed = QUESTIONS[question].pose(rules, told)
    writer = _Writer(rules, posed, voice, base, store)
    at_home = _at_home(question, rules, told, voice) if is_default else None

    groups = writer.groups() if compare else ()
    decision = None
    try:
        decision = writer.decided(rules)
        data = writer.answered(decision)
        if not (is_hasty or lacks(decision)):
            data |= writer.surveyed(decision, compare, far_fetched)
    except UndecidedError as error:
        data = writer.undecided(error)
    except RulesError as error:
        if not any(group.answers for group in groups):
            if at_home:
                raise RulesError(joined(error._message(), at_home[1])) from None
            raise
        data = writer.senseless(error)
    if at_home and (not decision or decision._outcome != at_home[0]._outcome):
        data["notes"].insert(0, at_home[1])
    shown = [decision] if isinstance(decision, napoleon.Trick) else posed.shown
    return data | {
        "groups": list(map(writer.group, groups)),
        "pictures": list(map(draw, shown)) if draw else [],
    }


def _at_home(
    question: str, rules: GameRules, told: Data, voice: Translator
) -> tuple[Decision, str] | None:
    """What the game that is played in this language answers, if it is another."""
    name = voice("disputes.own_game")
    home = PRESETS[name]
    if home._game == rules._game and home._book != rules._book:
        with suppress(TrickrulesError):
            decision = QUESTIONS[question].pose(home, told).ask(home)
            facts = {"answer": headline(decision, home, voice), "name": name}
            return decision, voice("disputes.at_home", title=title(home, voice), **facts)
    return None


@frozen
class _Writer:
    rules: GameRules
    posed: Posed
    voice: Translator
    base: str
    store: Callable[[Decision], object] | None

    def decided(self, rules: GameRules) -> Decision:
        """The answer. A play that lacks a value is answered if its value makes no difference."""
        decision = self.posed.ask(rules)
        cases = self._finished(rules) if lacks(decision) else {}
        # A joker as 0 is refused at the head of any number, which says nothing of the play.
        telling = {key: it for key, it in cases.items() if it.rule != "qk.leading_zero"} or cases
        if agree(telling) and status(first := next(iter(telling.values()))) != "legal":
            return first
        return decision

    def groups(self) -> tuple[Agreement, ...]:
        own = {rules_name(self.rules, self.voice): self.rules}
        return where_rules_differ(self.decided, own | dict(self.rules._presets))

    def answered(self, decision: Decision) -> Data:
        voice, rules = self.voice, self.rules
        game, rule, *_ = decision.rule.split(".")
        data = self._blank() | self._said(decision)
        data["is_reading"] = decision.is_reading
        data["rule"] = {
            "id": decision.rule,
            "title": voice(f"{game}.rule.{rule}.title"),
            "link": decision.link(voice.lang, base=self.base),
        }
        if self.store:
            data["answer"] = self.store(decision)
        if needs := lacks(decision):
            cases = self._cases(needs, self._finished(rules))
            lacking = {"status": "needs", "needs": needs, "cases": cases}
            return data | lacking | {"headline": voice(f"disputes.needs.{needs}")}
        if lacked := lacks(self.posed.ask(rules)):
            data["notes"].append(voice(f"disputes.whichever.{lacked}"))
        data["notes"] += self._assumptions(decision)
        return data

    def surveyed(self, decision: Decision, compare: bool, far_fetched: bool) -> Data:
        voice, game, question = self.voice, self.rules._game, self.posed.ask
        if lacks(question(self.rules)):  # the answer is that of one way to finish the play
            play = next(
                it for it in self.posed.plays.values() if question(self.rules, play=it) == decision
            )
            question = functools.partial(question, play=play)
        survey = Survey(question, self.rules)
        options = [
            {"name": name, "label": voice(f"{game}.option.{name}.label")}
            for name in survey.deciding
        ]
        changes = survey.changes if compare else ()
        listed = [
            {
                "option": change.option,
                "value": change.rules._plain()[change.option],
                "explanation": change.explain(voice.lang),
                "is_usual": change.is_usual,
            }
            for change in changes
            if far_fetched or not change.is_far_fetched
        ]
        return {"options": options, "changes": listed, "held_back": len(changes) - len(listed)}

    def undecided(self, error: UndecidedError) -> Data:
        data = self._blank() | {"cases": self._cases(error.needs, error.cases)}
        if agree(error.cases):
            whichever = self.voice(f"disputes.whichever.{error.needs}")
            return data | self._said(next(iter(error.cases.values()))) | {"explanation": whichever}
        return data | {
            "status": "needs",
            "needs": error.needs,
            "headline": self.voice(f"disputes.needs.{error.needs}"),
            "explanation": error.explain(self.voice.lang),
        }

    def senseless(self, error: RulesError) -> Data:
        said = {"status": "no_sense", "headline": self.voice("disputes.headline.no_sense")}
        return self._blank() | said | {"explanation": error.explain(self.voice.lang)}

    def group(self, group: Agreement) -> Data:
        sets = [self.rules._presets.get(name, self.rules) for name in group.names]
        reason = group.reason and group.explain(self.voice.lang)
        if isinstance(group._error, UndecidedError):
            said = self.undecided(group._error)
        elif group._error:
            said = self.senseless(group._error)
        elif needs := lacks(group.answer):
            said = {"status": "needs", "headline": self.voice(f"disputes.needs.{needs}")}
        else:
            said = self._said(group.answer, sets[0])
        explanations = [answer.explain(self.voice.lang) for answer in group.answers]
        return {
            "names": list(group.names),
            "titles": [title(rules, self.voice) for rules in sets],
            "status": said["status"],
            "headline": said["headline"],
            "explanations": explanations or [said["explanation"]] * len(sets),
            "reason": reason,
        } | ({"answers": list(map(self.store, group.answers))} if self.store else {})

    def _blank(self) -> Data:
        return {
            "game": title(self.rules, self.voice),
            "rules": rules_name(self.rules, self.voice),
            **dict.fromkeys(["status", "headline", "explanation", "needs", "rule"]),
            "notes": list(map(self.voice.told, self.posed.notes)),
            "is_reading": False,
            "cases": [],
            "options": [],
            "changes": [],
            "held_back": 0,
        } | ({"answer": None} if self.store else {})

    def _said(self, decision: Decision, rules: GameRules | None = None) -> Data:
        return {
            "status": status(decision),
            "headline": headline(decision, rules or self.rules, self.voice),
            "explanation": decision.explain(self.voice.lang),
        }

    def _finished(self, rules: GameRules) -> dict[Any, Decision]:
        return {key: self.posed.ask(rules, play=play) for key, play in self.posed.plays.items()}

    def _cases(self, needs: str, cases: Mapping[Any, Decision]) -> list[Data]:
        """The values that give each answer. Ways to finish a play share a line for each verdict."""
        alike: dict[object, list[Any]] = {}
        for value, decision in cases.items():
            is_brief = needs in ("value", "suit")
            alike.setdefault(decision._outcome if is_brief else decision._why, []).append(value)
        rows = []
        for values in alike.values():
            said = self._said(cases[values[0]])
            if len({cases[value] for value in values}) > 1:
                said["explanation"] = ""
            if len(values) == len(cases) > 1:
                when = self.voice("disputes.when.always")
            elif len(values) > _MOST_VALUES and said["status"] != "legal":
                when = self.voice("disputes.when.many", count=len(values))
            elif isinstance(values[0], bool):
                when = self.voice(f"disputes.when.{needs}.{str(values[0]).lower()}")
            else:
                words = (self.voice.word(self.rules._game, str(value)) for value in values)
                when = self.voice(f"disputes.when.{needs}", values=self.voice.listing(words))
            rows.append({"when": when} | said)
        return sorted(rows, key=lambda row: row["status"] != "legal")

    def _assumptions(self, decision: Decision) -> Iterator[str]:
        """What was taken for granted, where the answer rests on it."""
        for name, values in self.posed.doubts.items():
            turning = []
            for value in values:
                with suppress(RulesError):
                    if self.posed.ask(self.rules, **{name: value})._outcome != decision._outcome:
                        turning.append(self.rules._shown_member("", value, self.voice))
            if turning:
                yield self.voice(f"disputes.assumed.{name}", values=self.voice.listing(turning))
