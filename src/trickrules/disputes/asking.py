"""Answer one question in full. The command and the referee page both ask here."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from attrs import evolve, frozen

from trickrules import napoleon
from trickrules.catalog import PRESETS, tables
from trickrules.core.checks import did_you_mean
from trickrules.core.errors import NotationError, RulesError, TrickrulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import Translator, joined, say
from trickrules.core.ruling import Decision, UndecidedError, agree
from trickrules.core.text import quoted
from trickrules.disputes.changes import Change, Survey, where_rules_differ
from trickrules.disputes.questions import QUESTIONS, Posed, checked
from trickrules.disputes.wording import headline, lacks, rules_name, status, title

Detail = Literal["ruling", "options", "compare", "all"]
Data = dict[str, Any]
_MOST_VALUES = 14  # on a line


class Verdict(NamedTuple):
    """A status such as `legal` or `needs`, with a headline and the reason in words."""

    status: str
    headline: str
    explanation: str


@frozen(kw_only=True)
class Answer:
    """All that is said in reply to a question. `docs/reference/commands.md` describes the parts."""

    rules: GameRules
    tr: Translator
    verdict: Verdict
    decision: Decision | None = None
    needs: str | None = None
    notes: Sequence[str] = ()
    cases: Sequence[Data] = ()
    options: Sequence[str] = ()
    changes: Sequence[Change] = ()
    held_back: int = 0
    groups: Sequence[Data] = ()
    shown: Sequence[object] = ()
    """The trick, the plays or the cards that a picture of the question should show."""

    def as_data(self, base: str, store: Callable[[Decision], object]) -> Data:
        """Return plain data. The manual is at `base`, and `store` converts a decision."""
        tr, decision = self.tr, self.decision
        return {
            "game": title(self.rules, tr),
            "rules": rules_name(self.rules, tr),
            **self.verdict._asdict(),
            "needs": self.needs,
            "rule": None if decision is None else _rule(decision, tr, base),
            "notes": list(self.notes),
            "is_reading": decision is not None and decision.is_reading,
            "cases": list(self.cases),
            "options": [
                {"name": name, "label": tr(f"{self.rules.game}.option.{name}.label")}
                for name in self.options
            ],
            "changes": [
                {
                    "option": change.option,
                    "value": change.rules.settings.plain()[change.option],
                    "explanation": change.explain(tr.lang),
                    "is_usual": change.is_usual,
                }
                for change in self.changes
            ],
            "held_back": self.held_back,
            "answer": None if decision is None else store(decision),
            "groups": [it | {"answers": list(map(store, it["answers"]))} for it in self.groups],
        }


def _rule(decision: Decision, tr: Translator, base: str) -> Data:
    game, rule, *_ = decision.rule.split(".")
    statement = f"disputes.statement.{game}.{rule}"  # a rule of the user's own has none
    return {
        "id": decision.rule,
        "title": tr(f"{game}.rule.{rule}.title"),
        "link": decision.link(tr.lang, base=base),
        "statement": tr(statement) if tr.has(statement) else "",
    }


def ask(
    question: str,
    rules: GameRules,
    arguments: Mapping[str, object],
    *,
    lang: str | Translator = "en",
    detail: Detail = "options",
    is_default: bool = False,
) -> Answer:
    """Answer one of `QUESTIONS`.

    Args:
        question: `trick`, `follow`, `bid`, `score` or `judge`.
        rules: The rules to judge by.
        arguments: The facts, as players type them. `None` and `""` count as left out.
        lang: The language of the answer, or a client's own translator.
        detail: `ruling` is quickest. `options` adds the options that decided it. `compare` adds
            the answer under all named rules and the likely changes that would alter it, and `all`
            adds the far-fetched changes too.
        is_default: Whether nobody chose the rules. If so, a note says when the game that is
            played in this language would answer differently.
    """
    if question not in QUESTIONS:
        hint = did_you_mean(str(question), QUESTIONS)
        raise NotationError(say("disputes.error.no_question", name=quoted(question), hint=hint))
    if rules.game != QUESTIONS[question].game:
        raise RulesError(say("core.error.other_question", game=rules.game))
    tr = lang if isinstance(lang, Translator) else Translator(lang)
    facts = checked(question, arguments)
    asker = _Asker(rules, QUESTIONS[question].pose(rules, facts), tr)
    home_notes = functools.partial(_home_notes, question, rules, facts, tr)
    groups = asker.compare() if detail in ("compare", "all") else []
    try:
        answer = asker.answer(detail)
    except RulesError as error:
        if not any(group["answers"] for group in groups):
            if is_default and (notes := home_notes(None)):
                raise RulesError(joined(error.as_message(), *notes)) from None
            raise
        answer = asker.new_answer(asker.refusal(error))
    notes = home_notes(answer.verdict) if is_default else []
    return evolve(answer, groups=groups, notes=[*notes, *answer.notes])


def _home_notes(
    question: str, rules: GameRules, facts: Data, tr: Translator, verdict: Verdict | None
) -> list[str]:
    """Give the answer of the game that is played in this language, if it is not this verdict."""
    name = tr("disputes.own_game")
    home = PRESETS[name]
    if home.game == rules.game and home.settings.book != rules.settings.book:
        with suppress(TrickrulesError):
            there = ask(question, home, facts, lang=tr, detail="ruling").verdict.headline
            if verdict is None or there != verdict.headline:
                return [tr("disputes.at_home", title=title(home, tr), answer=there, name=name)]
    return []


@frozen
class _Asker:
    rules: GameRules
    posed: Posed
    tr: Translator

    def new_answer(self, verdict: Verdict, *notes: str, **fields: Any) -> Answer:
        decision = fields.get("decision")
        return Answer(
            rules=self.rules,
            tr=self.tr,
            verdict=verdict,
            notes=[*map(self.tr.render, self.posed.notes), *notes],
            shown=[decision] if isinstance(decision, napoleon.Trick) else self.posed.shown,
            **fields,
        )

    def answer(self, detail: Detail) -> Answer:
        try:
            decision = self._decide(self.rules)
        except UndecidedError as error:
            needs = None if agree(error.cases) else error.needs
            cases = self._cases(error.needs, error.cases)
            return self.new_answer(self.refusal(error), needs=needs, cases=cases)
        verdict = self._verdict(decision, self.rules)
        if needs := lacks(decision):
            cases = self._cases(needs, self._completions(self.rules))
            return self.new_answer(verdict, decision=decision, needs=needs, cases=cases)
        lacked = lacks(self.posed.ask(self.rules))
        notes = [self.tr(f"disputes.whichever.{lacked}")] if lacked else []
        if self.rules.game == "qk" and verdict.status == "illegal":  # as opposed to a foul
            notes.append(self.tr("disputes.no_penalty"))
        answer = self.new_answer(verdict, *notes, *self._assumptions(decision), decision=decision)
        return answer if detail == "ruling" else self._add_survey(answer, detail)

    def refusal(self, error: RulesError) -> Verdict:
        """Word a question that lacks a fact, or that makes no sense under these rules."""
        reason = self.tr.render(error.as_message())
        if not isinstance(error, UndecidedError):
            return Verdict("no_sense", self.tr("disputes.headline.no_sense"), reason)
        if not agree(error.cases):
            return Verdict("needs", self.tr(f"disputes.needs.{error.needs}"), reason)
        verdict = self._verdict(next(iter(error.cases.values())), self.rules)
        return verdict._replace(explanation=self.tr(f"disputes.whichever.{error.needs}"))

    def compare(self) -> list[Data]:
        """Ask under these rules, every preset, and every documented table that is not a preset."""
        tr = self.tr
        main = {rules_name(self.rules, tr): self.rules, **self.rules.settings.presets}
        others = {key: it for key, it in tables(self.rules.game).items() if it not in main.values()}
        every, groups = main | others, []
        for group in where_rules_differ(self._decide, every):
            rules, error = every[group.names[0]], group.error
            verdict = self.refusal(error) if error else self._verdict(group.answer, rules)
            explanations = [answer.explain(tr.lang) for answer in group.answers]
            groups.append(
                {
                    "names": list(group.names),
                    "tables": [name for name in group.names if name in others],
                    "titles": [title(every[name], tr) for name in group.names],
                    "status": verdict.status,
                    "headline": verdict.headline,
                    "explanations": explanations or [verdict.explanation] * len(group.names),
                    "reason": group.reason and group.explain(tr.lang),
                    "answers": group.answers,
                }
            )
        return groups

    def _decide(self, rules: GameRules) -> Decision:
        """Judge the play. One that lacks a value is still judged if the value cannot matter."""
        decision = self.posed.ask(rules)
        cases = self._completions(rules) if lacks(decision) else {}
        # A joker as 0 is refused at the head of any number, which says nothing of the play.
        telling = {key: it for key, it in cases.items() if it.rule != "qk.leading_zero"} or cases
        if agree(telling) and status(first := next(iter(telling.values()))) != "legal":
            return first
        return decision

    def _completions(self, rules: GameRules) -> dict[Any, Decision]:
        return {key: self.posed.ask(rules, play=play) for key, play in self.posed.plays.items()}

    def _verdict(self, decision: Decision, rules: GameRules) -> Verdict:
        reason = decision.explain(self.tr.lang)
        if needs := lacks(decision):
            return Verdict("needs", self.tr(f"disputes.needs.{needs}"), reason)
        return Verdict(status(decision), headline(decision, rules, self.tr), reason)

    def _add_survey(self, answer: Answer, detail: Detail) -> Answer:
        question, plays = self.posed.ask, self.posed.plays.values()
        if lacks(question(self.rules)):  # the answer is that of one way to finish the play
            play = next(it for it in plays if question(self.rules, play=it) == answer.decision)
            question = functools.partial(question, play=play)
        survey = Survey(question, self.rules)
        changes = () if detail == "options" else survey.changes
        listed = [it for it in changes if detail == "all" or not it.is_far_fetched]
        held_back = len(changes) - len(listed)
        return evolve(answer, options=survey.deciding, changes=listed, held_back=held_back)

    def _cases(self, needs: str, cases: Mapping[Any, Decision]) -> list[Data]:
        """Group the values by their answer. Ways to finish a play share a line for each verdict."""
        alike: dict[object, list[Any]] = {}
        for value, decision in cases.items():
            is_brief = needs in ("value", "suit")
            alike.setdefault(decision.outcome if is_brief else decision.why, []).append(value)
        rows = []
        for values in alike.values():
            decision = cases[values[0]]
            is_one_reason = len({cases[value] for value in values}) == 1
            if len(values) == len(cases) > 1:
                when = self.tr("disputes.when.always")
            elif len(values) > _MOST_VALUES and status(decision) != "legal":
                when = self.tr("disputes.when.many", count=len(values))
            elif needs in ("won_first_trick", "order"):
                when = self.tr(f"disputes.when.{needs}.{str(values[0]).lower()}")
            else:
                words = (self.tr.word(self.rules.game, str(value)) for value in values)
                when = self.tr(f"disputes.when.{needs}", values=self.tr.listing(words))
            reason = decision.explain(self.tr.lang) if is_one_reason else ""
            verdict = Verdict(status(decision), headline(decision, self.rules, self.tr), reason)
            rows.append(verdict._asdict() | {"when": when})
        return sorted(rows, key=lambda row: row["status"] != "legal")

    def _assumptions(self, decision: Decision) -> Iterator[str]:
        """Say what was taken for granted, where the answer rests on it."""
        for name, values in self.posed.doubts.items():
            others = []
            for value in values:
                try:
                    answers = [self.posed.ask(self.rules, **{name: value})]
                except RulesError as error:
                    answers = [*error.cases.values()] if isinstance(error, UndecidedError) else []
                if any(it.outcome != decision.outcome for it in answers):
                    others.append(self.rules.settings.member_label("", value, self.tr))
            if others:
                yield self.tr(f"disputes.assumed.{name}", values=self.tr.listing(others))
