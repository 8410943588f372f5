"""Who won, and what each role scores."""

import math
from collections.abc import Hashable, Mapping
from enum import StrEnum, auto
from typing import Any

from attrs import frozen

from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult
from trickrules.core.i18n import Message, say
from trickrules.core.ruling import Decision, later
from trickrules.core.text import is_whole, quoted
from trickrules.napoleon.cards import NO_CARDS, CardSet, Suit
from trickrules.napoleon.laws import exchange
from trickrules.napoleon.laws.rulings import rests_on_reading
from trickrules.napoleon.option_values import AllPoints, BuiltInScoring, Scoring
from trickrules.napoleon.options import Options


class Role(StrEnum):
    """A seat's part in a deal. The allies are those who play against Napoleon."""

    NAPOLEON = auto()
    ADJUTANT = auto()
    ALLY = auto()


@frozen(kw_only=True)
class Outcome:
    """What a `Scoring` is given.

    Attributes:
        won: Whether Napoleon's side won.
        bid: The number that Napoleon bid.
        contract: The bid, plus whatever raised it.
        points: The point cards credited to his side.
        is_alone: Whether he had no adjutant.
        players: How many played.
        trump: The trump suit, or `Suit.NO_TRUMP`. It is `None` if Napoleon resigned before naming
            it, or if `Rules.settle` was not told it.
    """

    won: bool
    bid: int
    contract: int
    points: int
    is_alone: bool
    players: int
    trump: Suit | None = None


@frozen(kw_only=True)
class Settlement(Decision):
    """The result of a deal by role, as `Rules.settle` gives it.

    Attributes:
        won: Whether Napoleon's side won.
        contract: The bid, plus whatever raised it.
        points: The point cards credited to his side.
    """

    won: bool
    contract: int
    points: int
    _scores: tuple[tuple[Role, int | float], ...]

    @property
    def scores(self) -> dict[Role, int | float]:
        """The score of one player in each role. A lone Napoleon has no `adjutant`."""
        return dict(self._scores)

    @property
    def outcome(self) -> Hashable:
        return self.won


@frozen(kw_only=True)
class Result(GameResult):
    """How a deal of Napoleon ended. If it was void, each field below but `resigned` is `None`.

    Attributes:
        napoleon: Napoleon's seat.
        adjutant: The adjutant's seat, or `None` if Napoleon was alone.
        contract: The point cards that he needed.
        points: The point cards credited to his side.
        won: Whether his side won.
        resigned: The seat that resigned, if one did.
    """

    napoleon: int | None = None
    adjutant: int | None = None
    contract: int | None = None
    points: int | None = None
    won: bool | None = None
    resigned: int | None = later(None)


def settle(
    rules: Options,
    bid: int,
    points: int,
    *,
    changed_trump: bool,
    discarded: CardSet,
    discards_count: bool,
    alone: bool,
    trump: Suit | None,
    conceded: bool | None = None,
) -> Settlement:
    """Settle a deal. `discards_count` says whether `points` includes the discards.

    After a resignation, `conceded` says whether Napoleon's side wins by it.
    """
    contract = exchange.contract(rules, bid, changed_trump, discarded)
    put_away = (discarded & rules.compiled.point_mask).bit_count()
    won, case = judged(rules, contract, points)
    if conceded is not None:
        won, case = conceded, "resign.won" if conceded else "resign.lost"
    rule = case.partition(".")[0]
    if isinstance(rules.scoring, Scoring) and rule == "contract":
        rule = f"custom.{rules.scoring}"
    why = [say(f"napoleon.rule.{case}", points=points, contract=contract)]
    options = ["all_points"] * (contract <= points == rules.total_points and conceded is None)
    if changed_trump:
        options.append("trump_change_cost")
    if put_away and rules.discarded_points_raise_contract:
        options.append("discarded_points_raise_contract")
    if contract != bid:
        cost = exchange.contract(rules, bid, changed_trump, NO_CARDS) - bid
        count = contract - bid - cost
        cause = "both" if cost and count else "change" if cost else "discards"
        facts = {"bid": bid, "cost": cost, "count": count, "contract": contract}
        why.insert(0, say(f"napoleon.rule.contract.raised_by_{cause}", **facts))
    credited_otherwise = points - put_away if discards_count else points + put_away
    if conceded is None and judged(rules, contract, credited_otherwise)[0] != won:
        options.append("discarded_points")
    if rules.scoring is BuiltInScoring.BY_BID:
        options.append("min_bid")

    outcome = Outcome(
        won=won,
        bid=bid,
        contract=contract,
        points=points,
        is_alone=alone,
        players=rules.players,
        trump=trump,
    )
    scores = _scores(rules, outcome)
    if rules.scoring is BuiltInScoring.TABLE:
        options += [_score_list(rules, outcome), *["double_from_bid"] * _is_doubled(rules, bid)]
    shown = {str(role): str(round(score, 6)) for role, score in scores.items()}
    why.append(say(f"napoleon.rule.scoring.{'alone' if alone else 'sides'}", **shown))
    is_unsourced = conceded is not None or contract > rules.total_points
    return Settlement(
        rule=f"napoleon.{rule}",
        options=(*options, "scoring"),
        is_reading=is_unsourced or rests_on_reading(rules, options),
        why=tuple(why),
        book=rules.settings.book,
        won=won,
        contract=contract,
        points=points,
        scores=tuple(scores.items()),
    )


def result_of(
    rules: Options, settlement: Settlement, napoleon: int, adjutant: int | None
) -> Result:
    roles = {napoleon: Role.NAPOLEON, adjutant: Role.ADJUTANT}
    seats, scores = range(rules.players), settlement.scores
    if adjutant is None:
        sides = say("napoleon.result.alone", napoleon=napoleon)
    else:
        sides = say("napoleon.result.sides", napoleon=napoleon, adjutant=adjutant)
    return Result(
        rule=settlement.rule,
        options=settlement.options,
        is_reading=settlement.is_reading,
        why=(sides, *settlement.why),
        book=rules.settings.book,
        winners=tuple(seat for seat in seats if (seat in roles) == settlement.won),
        scores=tuple(scores[roles.get(seat, Role.ALLY)] for seat in seats),
        napoleon=napoleon,
        adjutant=adjutant,
        contract=settlement.contract,
        points=settlement.points,
        won=settlement.won,
    )


def passed_out(rules: Options) -> Result:
    case = "no_ace" if rules.all_pass == "mighty" else "redeal"
    return void(rules, say(f"napoleon.rule.all_pass.{case}"), "all_pass", "all_pass_rounds")


def void(rules: Options, why: Message, *options: str, resigned: int | None = None) -> Result:
    """Return the result of a deal with no Napoleon and no winner."""
    return Result(
        rule=f"napoleon.{why.key.split('.')[2]}",
        options=options,
        is_reading=resigned is not None or rests_on_reading(rules, options),
        why=(why,),
        book=rules.settings.book,
        winners=(),
        scores=(0,) * rules.players,
        resigned=resigned,
    )


def judged(rules: Options, contract: int, points: int) -> tuple[bool, str]:
    if points < contract:
        return False, "contract.failed"
    if points < rules.total_points or rules.all_points is AllPoints.WIN:
        return True, "contract.made"
    if rules.all_points is AllPoints.LOSE_UNLESS_BID and contract == points:
        return True, "all_points.as_bid"
    return False, "all_points.loses"


def _scores(rules: Options, outcome: Outcome) -> dict[Role, int | float]:
    roles = [role for role in Role if not (outcome.is_alone and role is Role.ADJUTANT)]
    if isinstance(rules.scoring, Scoring):
        given: Any = rules.scoring.function(outcome)
    elif rules.scoring is BuiltInScoring.WIN_LOSS:
        given = {role: int(outcome.won != (role is Role.ALLY)) for role in roles}
    elif rules.scoring is BuiltInScoring.TABLE:
        listed = getattr(rules, _score_list(rules, outcome))[3 if outcome.is_alone else 0 :]
        times = 2 if _is_doubled(rules, outcome.bid) else 1
        given = {role: times * score for role, score in zip(roles, listed, strict=False)}
    else:
        given = _ally_score(rules, outcome)
    scores = given if isinstance(given, Mapping) else _zero_sum(given, outcome)
    if not all(_is_number(scores.get(role)) for role in roles):
        raise RulesError(
            f"The scoring {str(rules.scoring)!r} must give an ally's score, or a score for each of "
            f"{', '.join(roles)}, not {quoted(given)}."
        )
    return {role: scores[role] for role in roles}


def _score_list(rules: Options, outcome: Outcome) -> str:
    if outcome.won and outcome.points == rules.total_points and rules.scores_all_points:
        return "scores_all_points"
    return "scores_won" if outcome.won else "scores_lost"


def _is_doubled(rules: Options, bid: int) -> bool:
    return rules.double_from_bid is not None and bid >= rules.double_from_bid


def _ally_score(rules: Options, outcome: Outcome) -> int:
    if rules.scoring is BuiltInScoring.MARGIN:
        over = outcome.points - outcome.contract
        if outcome.won:
            return -((100 if outcome.is_alone else 50) + 10 * max(0, over))
        return (10 if outcome.is_alone else 20) * max(1, -over)
    stake = max(1, outcome.bid - rules.min_bid + 1) if rules.scoring is BuiltInScoring.BY_BID else 1
    return -stake if outcome.won else stake


def _zero_sum(ally: Any, outcome: Outcome) -> dict[Role, Any]:
    if not _is_number(ally):
        return {}
    # The adjutant cancels one ally, and Napoleon the rest.
    uncancelled = outcome.players - (1 if outcome.is_alone else 3)
    return {Role.NAPOLEON: -ally * uncancelled, Role.ADJUTANT: -ally, Role.ALLY: ally}


def _is_number(score: object) -> bool:
    return is_whole(score) or (isinstance(score, float) and math.isfinite(score))
