"""Asking one question under many rules. Each answer comes from asking again, not from a table."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

from attrs import field, frozen

from trickrules import napoleon, qk
from trickrules.catalog import PRESETS, preset
from trickrules.core.errors import IllegalActionError, NotationError, RulesError, TrickrulesError
from trickrules.core.game import GameResult, GameRules
from trickrules.core.messages import Explainable, Names, say
from trickrules.core.ruling import Decision, Ruling
from trickrules.core.text import items, quoted
from trickrules.core.voice import Voice

RulesT = TypeVar("RulesT", bound=GameRules)


@frozen
class Agreement:
    """Rule sets that give the same winner, verdict or outcome.

    Attributes:
        names: The rule sets, in the order given.
        answers: What each of them answered. They agree, but perhaps by different rules. There are
            none if the question makes no sense under them.
        reason: Why it makes no sense, if it does not.
    """

    names: tuple[str, ...]
    answers: tuple[Any, ...] = ()
    reason: str | None = None
    _error: RulesError | None = field(default=None, eq=False, repr=False)

    @property
    def answer(self) -> Any:
        """The first of the answers, or `None`."""
        return self.answers[0] if self.answers else None

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """The first answer in words, or else why the question makes no sense."""
        said = self._error or self.answer
        return (
            said.explain(lang, names=names)
            if isinstance(said, Explainable)
            else str(self.reason or said)
        )


@frozen
class Change:
    """One change to the rules that turns an answer.

    Attributes:
        option: The option that changes.
        value: Its new value.
        rules: The rules with the change.
        answer: What they answer.
    """

    option: str
    value: Any
    rules: GameRules = field(repr=False)
    answer: Any = field(repr=False)
    _before: Any = field(repr=False)
    _member: Any = field(repr=False)

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """A sentence such as "Without yoromeki, A♠ would win."."""
        voice, rules, name, member = Voice(lang, names), self.rules, self.option, self._member
        facts = {
            "option": voice(f"{rules._game}.option.{name}.label"),
            "value": rules._shown(name, voice),
            "member": rules._shown_member(name, member, voice) if member else "",
            "answer": _would(self.answer, voice),
        }
        if not member:
            return voice("core.change.set", **facts)
        if member not in self.value:
            return voice(f"core.change.{'power_off' if name == 'ranking' else 'remove'}", **facts)
        if name != "ranking":
            return voice(
                "core.change.set" if member in self._before else "core.change.add", **facts
            )
        place = self.value.index(member)
        if member in self._before[:place]:
            key, other = "below", self.value[place - 1]
        elif place + 1 < len(self.value):
            key, other = "above", self.value[place + 1]
        else:
            key, other = "last", member
        return voice(f"core.change.{key}", other=rules._shown_member(name, other, voice), **facts)


def where_rules_differ(
    question: Callable[[Any], Any], rule_sets: Mapping[str, GameRules] | Iterable[GameRules | str]
) -> tuple[Agreement, ...]:
    """Ask a question under each rule set, and group their names by the answer.

    Args:
        question: A function of the rules, such as `lambda rules: rules.judge_play("57")`.
        rule_sets: Rules by name, such as `napoleon.PRESETS`; or a list of rules and preset names.
    """
    groups: list[Agreement] = []
    for name, rules in _named(rule_sets).items():
        try:
            new = Agreement((name,), (_ask(question, rules),))
        except RulesError as error:
            new = Agreement((name,), reason=str(error), error=error)
        for place, group in enumerate(groups):
            if (group.reason, _outcome(group.answer)) == (new.reason, _outcome(new.answer)):
                groups[place] = Agreement(
                    group.names + new.names, group.answers + new.answers, new.reason, new._error
                )
                break
        else:
            groups.append(new)
    return tuple(groups)


def what_would_change(question: Callable[[RulesT], Any], rules: RulesT) -> tuple[Change, ...]:
    """The single changes of an option, or of one power, that would turn the answer.

    Of the values of a count, and the places of a power, only the nearest that turns it is given.
    """
    if not isinstance(rules, GameRules):
        raise RulesError(f"Expected rules, such as preset('qk'), not {quoted(rules)}.")
    standing = _outcome(_ask(question, rules))
    changes: dict[GameRules, Change] = {}
    for name, kind in rules._kinds().items():
        before = getattr(rules, name)
        for member, values in kind.others(before):
            for value in values:
                try:
                    other = rules.replace(**{name: value})
                    answer = _ask(question, other)
                except TrickrulesError:  # no such rules, or no such question under them
                    continue
                if _outcome(answer) != standing:
                    change = Change(name, getattr(other, name), other, answer, before, member)
                    changes.setdefault(other, change)
                    break
    # Switching something off or on is what players argue about, so reorderings come last.
    return tuple(sorted(changes.values(), key=_is_reordering))


def _is_reordering(change: Change) -> bool:
    return bool(change._member) and len(change.value) == len(change._before)


def _named(rule_sets: object) -> dict[str, GameRules]:
    if isinstance(rule_sets, Mapping):
        pairs = list(rule_sets.items())
    else:
        given = items("rule sets, such as napoleon.PRESETS", rule_sets)
        names = {rules: name for name, rules in PRESETS.items()}
        pairs = [
            (names.get(each, repr(each)) if isinstance(each, GameRules) else each, each)
            for each in given
        ]
    return {
        str(name): each if isinstance(each, GameRules) else preset(each) for name, each in pairs
    }


def _ask(question: Callable[[Any], Any], rules: GameRules) -> Any:
    if not callable(question):
        raise NotationError(f"A question is a function of the rules, not {quoted(question)}.")
    try:
        return question(rules)
    except IllegalActionError as error:
        return error.ruling
    except (AttributeError, TypeError) as error:
        if _suits(
            question, qk.STANDARD if isinstance(rules, napoleon.Rules) else napoleon.JAPANESE
        ):
            raise RulesError(say("core.error.other_question", game=rules._game)) from error
        raise


def _suits(question: Callable[[Any], Any], rules: GameRules) -> bool:
    """Whether a question can be put to this game at all."""
    try:
        question(rules)
    except (AttributeError, TypeError, TrickrulesError) as error:
        return isinstance(error, TrickrulesError)
    return True


def _outcome(answer: Any) -> Hashable:
    return answer._outcome if isinstance(answer, Decision) else answer


def _would(answer: Any, voice: Voice) -> str:
    match answer:
        case napoleon.Trick():
            return voice("core.would.win", card=str(answer.card))
        case Ruling():
            return voice(f"core.would.{answer.verdict}")
        case napoleon.Settlement():
            return voice("core.would.napoleon_wins" if answer.won else "core.would.napoleon_loses")
        case GameResult():
            return voice(
                "core.would.winners", winners=voice.listing(map(voice.seat, answer.winners))
            )
    return voice("core.would.other", answer=answer)
