"""Reading a 数譜. Where it can be read in several ways, one of them must be the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trickrules import qk
from trickrules.core.dealing import left_over
from trickrules.core.errors import RecordError, RulesError
from trickrules.core.messages import say
from trickrules.records.other_rules import with_other_rules
from trickrules.records.record import Record, RulesChoice, located
from trickrules.records.sufu_decimal import Effort
from trickrules.records.sufu_lines import Line
from trickrules.records.sufu_post import Script, games_in, readings
from trickrules.records.sufu_replay import Setup, replayed
from trickrules.records.sufu_seating import Seating, cards_played, names_of, opening_size, seatings

_EFFORT = 10_000  # moves, for the spellings of a whole text
_TELLING = 4  # so many cards of a hand are not played by chance


class _Reading(NamedTuple):
    script: Script
    names: list[str]
    seating: Seating

    def evidence(self, fault: RecordError | None = None) -> int:
        until = (fault and fault.line) or 10**9
        return cards_played(self.script, self.names, self.seating, until)


def each(text: str, choice: RulesChoice) -> Iterator[Record | RecordError]:
    games = games_in(text)
    for lines in games:
        try:
            yield _read(lines, choice, _EFFORT // len(games))
        except RecordError as fault:
            yield fault


def read(text: str, choice: RulesChoice) -> Record:
    first, *others = games_in(text)
    if others:
        cause = say("records.sufu.several", count=1 + len(others))
        raise RecordError(cause, line=others[0][0].number)
    return _read(first, choice, _EFFORT)


def _read(lines: Sequence[Line], choice: RulesChoice, effort: int) -> Record:
    scripts = readings(lines)
    if not scripts[-1].hands and not scripts[-1].turns:
        raise RecordError(say("records.sufu.empty"), line=1)
    fits: list[tuple[_Reading, Record]] = []
    faults: list[tuple[_Reading | None, RecordError]] = []
    for script in scripts:
        try:
            names = names_of(script, choice.rules.players if choice.rules else 2)
            ways = [_Reading(script, names, seating) for seating in seatings(script, names)]
        except RecordError as fault:
            faults.append((None, fault))
            continue
        for reading in ways:
            try:
                fits.append((reading, _replayed(reading, choice, effort)))
            except RecordError as fault:
                faults.append((reading, fault))
            if fits and all(reading.seating):  # the first player's hand comes first, if it can
                break
    # A hand is not given to one who only passes, just because its real holder makes a slip.
    if not any(reading.evidence() for reading, _ in fits):
        slips = [(it, fault) for it, fault in faults if it and it.evidence(fault) >= _TELLING]
        if slips or not fits:
            raise _explained(*max(slips or faults, key=lambda it: it[1].line or 0), choice, effort)
    return _likeliest(fits)


def _likeliest(fits: list[tuple[_Reading, Record]]) -> Record:
    """A hand with no name is that of the player who played its cards."""
    (best, record), *others = sorted(fits, key=lambda fit: -fit[0].evidence())
    for other, _ in others:
        lead = best.evidence() - other.evidence()
        if other.script is not best.script or lead < (_TELLING if other.evidence() else 1):
            hands = fits[0][0].script.hands
            doubtful = next((hand for hand in hands if hand.name is None), hands[-1])
            raise RecordError(say("records.sufu.doubtful_hand"), line=doubtful.line)
    return record


def _explained(
    reading: _Reading | None, fault: RecordError, choice: RulesChoice, effort: int
) -> RecordError:
    if reading is None or not fault.breaks_rules:
        return fault
    for seat, hand in enumerate(reading.seating):
        if hand and hand.name is None and hand.place is None:
            fault._add(say("records.sufu.taken_for", line=hand.line, seat=seat), reading.names)
    return with_other_rules(
        fault,
        lambda: _rules(reading, choice),
        lambda rules: _replayed(reading, RulesChoice(rules), effort // 50),
        size=sum(
            len(turn.move.digits or str(turn.move.action)) + 8 for turn in reading.script.turns
        ),
    )


def _rules(reading: _Reading, choice: RulesChoice) -> qk.Rules:
    script, players = reading.script, len(reading.names)

    def own() -> qk.Rules:
        discards = any(isinstance(turn.move.action, qk.Discard) for turn in script.turns)
        size = opening_size(script, reading.names) or qk.STANDARD.hand_size
        # Until any change is made, as many packs as it takes to deal at all.
        packs = min(4, -(-players * size // len(qk.STANDARD.pack))) if choice.change else 1
        base = qk.PRESETS["qk" if discards else "qk-online"]
        return base.replace(players=players, hand_size=size, packs=packs)

    rules = choice.applied(own)
    if not isinstance(rules, qk.Rules):
        raise RulesError(say("records.sufu.napoleon"))
    if rules.players != players:
        raise RulesError(say("records.sufu.players", found=players, players=rules.players))
    return rules


def _replayed(reading: _Reading, choice: RulesChoice, effort: int) -> Record:
    script, names, seating = reading
    top = (script.hands[0] if script.hands else script.turns[0]).line
    with located(line=top):
        rules = _rules(reading, choice)
    for count, hand in enumerate(script.hands, start=1):
        with located(line=hand.line, in_play=True):
            left_over(
                rules.pack, [card for each in script.hands[:count] for card in each.cards if card]
            )
    size = opening_size(script, names) or rules.hand_size
    hands = [hand.cards if hand else (None,) * size for hand in seating]
    with located(line=top, names=names, in_play=True):
        return replayed(Setup(script, rules, names, hands), Effort(effort + 5 * len(script.turns)))
