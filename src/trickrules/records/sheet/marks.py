"""Checking what a sheet claims: the leads, the winners, the points, the roles and the result."""

from __future__ import annotations

import re
from collections.abc import Iterable

from trickrules import napoleon
from trickrules.core.errors import RecordError, RulesError
from trickrules.core.i18n import Message, joined, say
from trickrules.napoleon.actions import Bid, write_bid
from trickrules.napoleon.cards import Suit
from trickrules.napoleon.engine.public_state import PublicState
from trickrules.napoleon.laws import sides
from trickrules.records.record import Record, located
from trickrules.records.sheet.cells import read_call, read_cell, term_of, words
from trickrules.records.sheet.lines import Sheet, name_and_value
from trickrules.records.text import name_key

_SIDES = ("is_napoleon", "is_ally")
_VERDICTS = ("wins", "loses", "void")


def napoleons(sheet: Sheet) -> list[tuple[int, str]]:
    """Return each line that says who Napoleon is, with the name."""
    named = [(line, name) for line, name, _ in _contracts(sheet) if name]
    return named + [(line, name) for line, name, role in sheet.roles if role == "is_napoleon"]


def adjutants(sheet: Sheet) -> list[tuple[int, str]]:
    """Return each line that says who the adjutant is, with the name."""
    line, text = sheet.fields.get("call", (0, ""))
    with located(line=line):
        name, _ = name_and_value(sheet, text, read_cell)
    named = [(line, name) for line, name, role in sheet.roles if role == "is_adjutant"]
    return named + ([(line, name)] if name and not words("alone").fullmatch(name) else [])


def contract(sheet: Sheet) -> tuple[int, Bid] | None:
    """Return the contract and its line, if the sheet gives it."""
    return next(((line, bid) for line, _, bid in _contracts(sheet) if bid), None)


def _contracts(sheet: Sheet) -> Iterable[tuple[int, str | None, Bid | None]]:
    for key in ("napoleon", "contract"):
        line, text = sheet.fields.get(key, (0, ""))
        with located(line=line):
            name, said = name_and_value(sheet, text, read_call)
        bid = read_call(said) if said else None
        if (key == "contract" and text and not bid) or not isinstance(bid, Bid | None):
            raise RecordError(say("records.sheet.line"), line=line)
        yield line, name, bid


def other_leader(public: PublicState, number: int, leader: int) -> Message:
    """Say who must lead a trick, and why."""
    why = [_last_trick(public).as_message()] if public.taken else []
    return joined(say("records.sheet.other_leader", trick=number, seat=leader), *why)


def check_trick(public: PublicState, number: int, winners: list[int], asked: Suit | None) -> None:
    """Check the marks on the trick that was just played."""
    if not (winners or asked) or len(public.taken) < number:
        return
    trick = _last_trick(public)
    if asked not in (None, trick.asked):
        suit = say(f"napoleon.word.{trick.asked or 'no_suit'}")
        raise RulesError(say("records.sheet.other_suit", trick=number, suit=suit))
    for seat in set(winners) - {trick.winner}:
        cause = say("records.sheet.other_winner", trick=number, seat=seat)
        raise RulesError(joined(cause, trick.as_message()))


def _last_trick(public: PublicState) -> napoleon.Trick:
    lead, cards, _ = public.taken[-1]
    return public.resolved(lead, cards)


def check(sheet: Sheet, record: Record) -> None:
    """Check the claims that can be judged only when the whole deal has been replayed."""
    state = record.state
    assert isinstance(state, napoleon.State)
    for line, _, bid in _contracts(sheet):
        with located(line=line, in_play=True):
            _check_contract(bid, state)
    taken = [0] * state.rules.players
    for row, trick in zip(sheet.rows, state.tricks, strict=False):
        taken[trick.winner or 0] += trick.points
        with located(line=row.line, in_play=True):
            _check_points(row.points, taken, trick.number, state, record)
    seats = {name_key(name): seat for seat, name in enumerate(record.names or ())}
    claims = [(line, name, True) for line, name in adjutants(sheet)]
    claims += [(line, name, False) for line, name, role in sheet.roles if role == "is_ally"]
    for line, name, is_on_his_side in claims if record.knows_sides and state.called else ():
        with located(line=line, names=record.names, in_play=True):
            _check_role(name, seats, state, is_on_his_side=is_on_his_side)
    if "result" in sheet.fields:
        line, text = sheet.fields["result"]
        with located(line=line, names=record.names, in_play=True):
            _check_result(text, seats, state, record)


def _check_contract(written: Bid | None, state: napoleon.State) -> None:
    bid = state.bid
    if written is None:
        return
    if bid is None:
        raise RulesError(say("records.sheet.no_contract"))
    suits = (None, bid.suit, state.trump)
    if written.count not in (bid.count, state.contract) or written.suit not in suits:
        raise RulesError(say("records.sheet.other_bid", bid=write_bid(bid)))


def _check_points(
    written: tuple[int, ...], taken: list[int], number: int, state: napoleon.State, record: Record
) -> None:
    """Check the numbers after a trick: a running total for each seat, or the trick's own points."""
    with_discards, taker = list(taken), sides.taker_of_discards(state.public_state)
    if taker is not None:
        if record.gaps and record.gaps.hides_discards:
            return
        with_discards[taker] += sum(card.rank in state.rules.point_ranks for card in state.discards)
    if len(written) == 1 and written[0] != (points := state.tricks[number - 1].points):
        raise RulesError(say("records.sheet.other_points", trick=number, points=points))
    if len(written) > 1 and list(written) not in (taken, with_discards):
        due = " ".join(map(str, with_discards))
        raise RulesError(say("records.sheet.other_points", trick=number, points=due))


def _check_role(
    name: str, seats: dict[str, int], state: napoleon.State, *, is_on_his_side: bool
) -> None:
    adjutant = state.adjutant
    if (seat := seats.get(name_key(name))) is None:
        if adjutant is None or f"p{adjutant + 1}" not in seats:  # that seat already has a name
            raise RecordError(say("records.sheet.whose_seat", name=repr(name)))
    elif is_on_his_side != (seat == (state.napoleon if adjutant is None else adjutant)):
        alone = say("napoleon.event.alone")
        truth = alone if adjutant is None else say("napoleon.event.adjutant", seat=adjutant)
        raise RulesError(joined(say("records.sheet.other_role", seat=seat), truth))


def _check_result(text: str, seats: dict[str, int], state: napoleon.State, record: Record) -> None:
    """Check a line such as `10枚で連合軍の勝利`. Its number is the points of Napoleon's side."""
    side, verdict = words(*_SIDES).search(text), words(*_VERDICTS).search(text)
    player = next((seat for name, seat in seats.items() if _mentions(text, name)), None)
    digits = re.sub(
        "|".join(re.escape(name) for name in seats if not name.isdigit()) or "$", "", text
    )
    numbers = {int(number) for number in re.findall(r"(?<![\d.+-])\d{1,2}(?!\d)", digits)}
    if not (verdict or numbers):
        raise RecordError(say("records.sheet.result"))
    claim = term_of(verdict[0], _VERDICTS) if verdict else None
    is_allies = term_of(side[0], _SIDES) == "is_ally" if side else False
    if not side and player is not None:
        is_allies = player not in (state.napoleon, state.adjutant)
    won = None if claim in (None, "void") else (claim == "wins") != is_allies

    result = record.result
    if not isinstance(result, napoleon.Result):
        is_sure = record.knows_sides and not (record.gaps and record.gaps.hides_discards)
        if is_sure and None not in (won, state.decided) and won != state.decided:
            raise RulesError(say("records.sheet.decided"))
        return
    points = result.points or 0
    allies = {sum(state.points) - points, state.rules.total_points - points}
    known = {points, *allies, result.contract, state.bid and state.bid.count}
    has_points = points in numbers or (is_allies and bool(allies & numbers))
    if (claim and won != result.won) or (numbers and not (has_points and numbers <= known)):
        raise RulesError(joined(say("records.sheet.other_result"), result.as_message()))


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text.casefold()))
