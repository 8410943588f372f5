"""Asking one question under many rules: every single change of an option, or named rule sets."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from trickrules import napoleon, qk
from trickrules.catalog import PRESETS, preset
from trickrules.core.checks import items
from trickrules.core.errors import IllegalActionError, NotationError, RulesError, TrickrulesError
from trickrules.core.game import GameResult, GameRules
from trickrules.core.i18n import Explainable, Names, Translator, say
from trickrules.core.option_types import Several
from trickrules.core.ruling import Decision, Ruling, UndecidedError, agree
from trickrules.core.text import as_text, is_whole, quoted
from trickrules.disputes.wording import lacks

RulesT = TypeVar("RulesT", bound=GameRules)

# These take almost any value, and nobody argues for one that no table plays.
_OPEN_ENDED = frozenset(
    """players hand_size packs even_copies removed_cards point_ranks bid_suits max_bid max_cards
    cut_number revolution_number""".split()  # noqa: SIM905
)
_NEAR = 3  # how far any other count may move and still be a likely house rule


@frozen
class Change(Explainable):
    """One change to the rules that gives another answer.

    Attributes:
        option: The option that changes.
        value: Its new value.
        rules: The rules with the change.
        answer: What they answer. If they need to know more than the question says, such as who
            won the first trick, it is the answer in a case where it differs.
        is_usual: Whether some preset plays it so.
        is_far_fetched: Whether no table is likely to, as with twos for point cards.
    """

    option: str
    value: Any
    rules: GameRules = field(repr=False)
    answer: Any = field(repr=False)
    before: Any = field(repr=False)
    member: Any = field(repr=False)
    is_usual: bool = field(default=False, eq=False, repr=False)
    is_far_fetched: bool = field(default=False, eq=False, repr=False)
    depends_on: str = field(default="", eq=False, repr=False)

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """Return a sentence such as "Without yoromeki, A♠ would win."."""
        tr, settings, name = Translator(lang, names), self.rules.settings, self.option
        answer = self._would(tr)
        if name == "ranking" and self.member:
            key, other = self._new_place()
            member, other = (settings.member_label(name, it, tr) for it in (self.member, other))
            return tr(f"core.change.{key}", member=member, other=other, answer=answer)
        if rule := self._rule(tr):
            return tr("core.change.if", rule=rule, answer=answer)
        # Only a program's own question can depend on the options that are left.
        label, value = tr(f"{settings.game}.option.{name}.label"), settings.label(name, tr)
        return tr("core.change.set", option=label, value=value, answer=answer)

    def _new_place(self) -> tuple[str, object]:
        """Say where a power now ranks: a message's key, and the power next to it."""
        if self.member not in self.value:
            return "power_off", self.member
        place = self.value.index(self.member)
        if self.member in self.before[:place]:
            return "below", self.value[place - 1]
        is_last = place + 1 == len(self.value)
        return ("last", self.member) if is_last else ("above", self.value[place + 1])

    def _rule(self, tr: Translator) -> str:
        """Return the changed rule as a clause, if the catalogues have one."""
        settings, name, value = self.rules.settings, self.option, self.value

        def clause(case: object, members: Iterable[object]) -> str:
            key = f"{settings.game}.if.{name}.{case}"
            words = tr.listing(settings.member_label(name, it, tr) for it in members)
            return tr(key, value=words) if tr.has(key) else ""

        if not isinstance(value, tuple):
            case = {"True": "yes", "False": "no", "None": "unset"}.get(str(value), value)
            return clause(case, [value]) or clause("to", [value])
        added = [it for it in settings.active_members(name) if it not in self.before]
        gone = [it for it in self.before if it not in value]
        first, second = (it and clause(case, it) for case, it in (("add", added), ("remove", gone)))
        if first and second:
            return clause("to", value) or tr("core.change.both", first=first, second=second)
        return first or second or clause("to" if value else "none", value)

    def _would(self, tr: Translator) -> str:
        if self.depends_on:
            return tr(f"core.would.depend.{self.depends_on}")
        match answer := self.answer:
            case napoleon.Trick():
                card = self.rules.settings.member_label("", answer.card, tr)
                return tr("core.would.win" if answer.is_complete else "core.would.lead", card=card)
            case Ruling() if lacks(answer):
                return tr(f"core.would.need.{lacks(answer)}")
            case Ruling():
                return tr(f"core.would.{answer.verdict}")
            case napoleon.Settlement():
                return tr(f"core.would.napoleon_{'wins' if answer.won else 'loses'}")
            case GameResult():
                winners = tr.listing(map(tr.seat, answer.winners))
                return tr("core.would.winners", winners=winners)
        return tr("core.would.other", answer=answer)

    @property
    def is_reordering(self) -> bool:
        return bool(self.member) and len(self.value) == len(self.before)


def what_would_change(question: Callable[[RulesT], Any], rules: RulesT) -> tuple[Change, ...]:
    """Find the changes to one option, or to one power, that would give another answer.

    Those that some preset plays come first, and the far-fetched last. Of the values of a count,
    and the places of a power, only the nearest that changes the answer is given.
    """
    if not isinstance(rules, GameRules):
        raise RulesError(f"Expected rules, such as preset('qk'), not {quoted(rules)}.")
    return Survey(question, rules).changes


class Survey:
    """A question, asked again under each change of one option.

    Attributes:
        changes: The changes that give another answer.
        deciding: The options of those changes, without the far-fetched ones. It also has each
            option that the answer itself names, if that would change anything in it, such as a
            score.
    """

    def __init__(self, question: Callable[[Any], Any], rules: GameRules) -> None:
        self._question, self._rules = question, rules
        self._answer = answer_to(question, rules)
        self._noticed: set[str] = set()
        found = [change for name in rules.settings.types for change in self._changes_of(name)]
        # Switching something off or on is what players argue about, so reorderings come after.
        found.sort(key=lambda it: (it.is_far_fetched, not it.is_usual, it.is_reordering))
        self.changes = tuple(found)
        named = (name for name in getattr(self._answer, "options", ()) if name in self._noticed)
        likely = (change.option for change in found if not change.is_far_fetched)
        self.deciding = tuple(dict.fromkeys([*named, *likely]))

    def _changes_of(self, name: str) -> list[Change]:
        settings, before = self._rules.settings, getattr(self._rules, name)
        if (needs := settings.declared[name].needs) and not needs(self._rules):
            return []
        played = dict.fromkeys(getattr(preset, name) for preset in settings.presets.values())
        # Lacking the powers that a preset lacks is simpler to say than having its whole ranking.
        fewer = [tuple(p for p in before if p in it) for it in played if name == "ranking"]
        others = (it for it in dict.fromkeys([*fewer, *played]) if it != before)
        usual = list(self._changing(name, settings.varied(name, others)))
        changes: dict[Hashable, Change] = {}
        for member, run in settings.variations(name):
            if change := next(self._changing(name, run, member), None):
                is_usual = change.value in played or any(_leads_to(change, it) for it in usual)
                said = _effect(change) if change.is_reordering else change.value
                changes.setdefault((change.is_reordering, said), evolve(change, is_usual=is_usual))
        # A preset's whole value, or a card of the question, is listed only if it says more.
        own = self._changing(name, settings.varied(name, self._own_values(name)))
        for change in [*(evolve(it, is_usual=True) for it in usual), *own]:
            if not any(_covers(known, change) for known in changes.values()):
                changes[False, change.value] = change
        return [evolve(it, is_far_fetched=_is_far_fetched(it)) for it in changes.values()]

    def _own_values(self, name: str) -> Iterator[Any]:
        """Yield values that only this question would suggest: its own number, or any one card."""
        kind, before = self._rules.settings.types[name], getattr(self._rules, name)
        if name.endswith("_number") and (number := getattr(self._answer, "number", None)):
            yield number
        if isinstance(kind, Several) and kind.ordered and kind.offered() != kind.choices():
            for member in kind.offered():
                for place in range(len(before) + 1):
                    yield (*before[:place], member, *before[place + 1 :])

    def _changing(
        self, name: str, run: Iterable[GameRules], member: object = None
    ) -> Iterator[Change]:
        """Yield a change for each of these rule sets that gives another answer."""
        return filter(None, (self._tried(name, other, member) for other in run))

    def _tried(self, name: str, other: GameRules, member: object) -> Change | None:
        depends_on = ""
        try:
            answers = [answer_to(self._question, other)]
        except UndecidedError as error:
            answers = list(error.cases.values())
            depends_on = "" if agree(error.cases) else error.needs
        except TrickrulesError:  # what the question describes cannot happen under them
            self._noticed.add(name)
            return None
        if any(_substance(answer) != _substance(self._answer) for answer in answers):
            self._noticed.add(name)
        for answer in answers:
            if outcome(answer) != outcome(self._answer):
                before, after = getattr(self._rules, name), getattr(other, name)
                other = self._rules.settings.replaced({name: after})
                return Change(name, after, other, answer, before, member, depends_on=depends_on)
        return None


def _substance(answer: Any) -> Any:
    """Return an answer without what it says about its own grounds."""
    return evolve(answer, options=(), is_reading=False) if isinstance(answer, Decision) else answer


def _effect(change: Change) -> Any:
    return repr(outcome(change.answer)), change.depends_on


def _leads_to(step: Change, usual: Change) -> bool:
    """Whether a preset's value goes the way of a smaller step, to the same answer."""
    if _effect(step) != _effect(usual):
        return False
    if step.member:
        is_in = step.member in step.value
        is_a_step = bool(usual.value) or step.option not in _OPEN_ENDED  # bare bids lack every suit
        return is_a_step and not step.is_reordering and (step.member in usual.value) == is_in
    if is_whole(step.value) and is_whole(usual.value):
        start = step.before if is_whole(step.before) else -1
        return (step.value < start) == (usual.value < start)
    return False


def _covers(known: Change, new: Change) -> bool:
    """Whether a change that is listed already says as much as a new one."""
    is_open = isinstance(new.value, tuple) or is_whole(new.value)
    as_usual = known.is_usual or not new.is_usual
    return known.value == new.value or (is_open and as_usual and _effect(known) == _effect(new))


def _is_far_fetched(change: Change) -> bool:
    value, before = change.value, change.before
    if change.is_usual or change.is_reordering or value is None:
        return False
    return change.option in _OPEN_ENDED or (
        is_whole(value) and is_whole(before) and abs(value - before) > _NEAR
    )


def answer_to(question: Callable[[Any], Any], rules: GameRules) -> Any:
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
            raise RulesError(say("core.error.other_question", game=rules.game)) from error
        raise


def _suits(question: Callable[[Any], Any], rules: GameRules) -> bool:
    """Whether a question can be put to this game at all."""
    try:
        question(rules)
    except (AttributeError, TypeError, TrickrulesError) as error:
        return isinstance(error, TrickrulesError)
    return True


def outcome(answer: Any) -> Hashable:
    return answer.outcome if isinstance(answer, Decision) else answer


@frozen
class Agreement(Explainable):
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
    error: RulesError | None = field(default=None, eq=False, repr=False)

    @property
    def answer(self) -> Any:
        """The first of the answers, or `None`."""
        return self.answers[0] if self.answers else None

    @property
    def gist(self) -> object:
        # What rule sets must share to agree.
        cases = self.error.cases if isinstance(self.error, UndecidedError) else {}
        return self.reason, outcome(self.answer), {key: outcome(it) for key, it in cases.items()}

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """Return the first answer in words, or else why the question makes no sense."""
        said = self.answer if self.error is None else self.error
        return (
            said.explain(lang, names=names)
            if isinstance(said, Explainable)
            else str(self.reason or said)
        )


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
            new = Agreement((name,), (answer_to(question, rules),))
        except RulesError as error:
            new = Agreement((name,), reason=str(error), error=error)
        for place, group in enumerate(groups):
            if group.gist == new.gist:
                groups[place] = Agreement(
                    group.names + new.names, group.answers + new.answers, new.reason, new.error
                )
                break
        else:
            groups.append(new)
    return tuple(groups)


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
        as_text(name): each if isinstance(each, GameRules) else preset(each) for name, each in pairs
    }
