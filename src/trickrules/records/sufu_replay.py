"""Making the moves of a 数譜, and checking all that its lines claim."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from typing import NamedTuple

from trickrules import qk
from trickrules.core.errors import RecordError, RulesError
from trickrules.core.messages import Message, say
from trickrules.core.ruling import Verdict
from trickrules.qk.actions import DRAW, Action
from trickrules.qk.book.ruling import Finding, ruling_on
from trickrules.qk.cards import missing_from, write_row
from trickrules.qk.events import Drew, Fouled, Seen
from trickrules.qk.hidden.rebuilding import Rebuilder
from trickrules.records.gaps import Gaps, known_draw
from trickrules.records.record import Record, located
from trickrules.records.sufu_decimal import Effort, spellings
from trickrules.records.sufu_hands import Hand
from trickrules.records.sufu_lines import name_key
from trickrules.records.sufu_moves import TAGS, Move
from trickrules.records.sufu_post import Script, Turn
from trickrules.records.sufu_seating import likely_holders
from trickrules.records.text import check_action_count


class Setup(NamedTuple):
    script: Script
    rules: qk.Rules
    names: Sequence[str]
    hands: Sequence[Seen]


class _Fork(NamedTuple):
    """A play in decimal digits: the spellings that may fit, and which of them is being tried."""

    line: int
    digits: str
    plays: Sequence[qk.Play]
    taken: int = 0


def replayed(setup: Setup, effort: Effort) -> Record:
    run = _fitting(setup, effort, {})
    guesses: dict[int, Message] = {}
    for fork in run.forks:
        play = fork.plays[fork.taken]
        # After another spelling of an earlier play, this one may have others too.
        if (guesses or len(fork.plays) > 1) and _may_fit(setup, effort, {fork.line: play}):
            facts = {"line": fork.line, "digits": fork.digits, "play": play}
            guesses[run.done_by(fork.line)] = say("records.note.spelling", **facts)
    return run.record(guesses)


def _may_fit(setup: Setup, effort: Effort, barred: dict[int, qk.Play]) -> bool:
    try:
        return effort.left <= 0 or bool(_fitting(setup, effort, barred))
    except RecordError:
        return effort.left <= 0


def _fitting(setup: Setup, effort: Effort, barred: dict[int, qk.Play]) -> _Run:
    """The first spellings with which every line holds; or else the fault that comes latest."""
    forks: list[_Fork] = []
    worst = None
    while True:
        run = _Run(setup, forks, barred, effort)
        try:
            run.play()
        except RecordError as fault:
            worst = fault if worst is None or (fault.line or 0) > (worst.line or 0) else worst
        else:
            return run
        while forks and forks[-1].taken + 1 == len(forks[-1].plays):
            forks.pop()
        if effort.left <= 0 and (forks or run.is_cut_short):
            worst._add(say("records.sufu.gave_up"), setup.names)
            worst.breaks_rules, worst.ruling = False, None
            raise worst
        if not forks:
            raise worst
        forks[-1] = forks[-1]._replace(taken=forks[-1].taken + 1)


class _Run:
    """One pass through the turns. It follows `forks`, and adds those that it comes to."""

    def __init__(
        self, setup: Setup, forks: list[_Fork], barred: dict[int, qk.Play], effort: Effort
    ) -> None:
        self.forks, self.is_cut_short = forks, False
        self._setup, self._barred, self._effort = setup, barred, effort
        self._chosen = {fork.line: fork.plays[fork.taken] for fork in forks}
        self._seats = {name_key(name): seat for seat, name in enumerate(setup.names)}
        self._game = Rebuilder(setup.rules, setup.hands)
        self._actions: list[tuple[int | None, Action]] = []
        self._done = [(0, 0)]  # a line, and how many actions have been made by its end
        self._drawn: dict[int, Seen] = {}
        self._shown: list[tuple[int, int, Seen]] = []

    def play(self) -> None:
        script, names = self._setup.script, self._setup.names
        for count, turn in enumerate(script.turns, start=1):
            self._effort.spend(1)
            seat = self._seats.get(name_key(turn.name))
            with located(line=turn.line, names=names, in_play=True, seat=seat):
                self._take(turn, seat)
                check_action_count(len(self._actions))
            self._done.append((turn.line, len(self._actions)))
            for hand in script.restated.get(count, ()):
                with located(line=hand.line, names=names, in_play=True):
                    self._check_hand(hand, count)

    def done_by(self, line: int) -> int:
        return self._done[bisect.bisect(self._done, (line + 1,)) - 1][1]

    def record(self, guesses: dict[int, Message]) -> Record:
        script, _, names, hands = self._setup
        state = self._game.start()
        for seat, action in self._actions:
            state = state.apply(action, seat=seat)
        comments = tuple((self.done_by(line - 1), text) for line, text in script.remarks)
        if not (self._game.has_unknowns or guesses):
            return Record(state, tuple(names), comments)
        gaps = Gaps(tuple(hands), self._drawn, tuple(self._shown), guesses)
        return Record(state, tuple(names), comments, True, gaps)

    def _take(self, turn: Turn, seat: int | None) -> None:
        move, game = turn.move, self._game
        if move.in_revolution and not game.table.revolution:
            raise RulesError(say("records.sufu.no_revolution"))
        if move.draw is not None:
            self._act(seat, DRAW, move.draw)
        if action := self._spelling(turn, seat) if move.digits else move.action:
            written = move.penalty if isinstance(move.penalty, tuple) else None
            finding, news = self._act(seat, action, written)
            _check_claims(move, action, finding, news, game, seat)

    def _act(
        self, seat: int | None, action: Action, written: Seen | None
    ) -> tuple[Finding, list[qk.Event]]:
        finding, news = self._game.act(seat, action, written)
        self._actions.append((seat, action))
        self._drawn |= known_draw(len(self._actions), news, written or ())
        return finding, news

    def _spelling(self, turn: Turn, seat: int | None) -> Action:
        move, table = turn.move, self._game.table
        if turn.line in self._chosen:
            return self._chosen[turn.line]
        plays = spellings(move, table, self._game.hand(table.actor), self._effort)
        self.is_cut_short = self._effort.left <= 0
        if barred := self._barred.get(turn.line):
            plays = [play for play in plays if play != barred]
        elif move.action and (not plays or seat != table.to_act):
            return move.action  # its refusal says the most
        if not plays:
            raise RulesError(say("records.sufu.no_spelling", digits=move.digits))
        self.forks.append(_Fork(turn.line, move.digits, plays))
        return plays[0]

    def _check_hand(self, hand: Hand, turns: int) -> None:
        """A hand that is given again. One that does not say whose it is may be anyone's."""
        holders = likely_holders(self._setup.script, self._setup.names, hand, turns)
        faults = {seat: self._misfit(seat, hand.cards) for seat in holders}
        sizes = self._game.table.hand_sizes
        seat = min(holders, key=lambda seat: (bool(faults[seat]), sizes[seat] != len(hand.cards)))
        if fault := faults[seat]:
            raise RulesError(fault)
        self._game.show(seat, tuple(filter(None, hand.cards)))
        self._shown.append((len(self._actions), seat, hand.cards))

    def _misfit(self, seat: int, cards: Seen) -> Message | None:
        size, known = self._game.table.hand_sizes[seat], self._game.hand(seat)
        written = "".join(str(card or "?") for card in cards)
        if known is not None and (size != len(cards) or missing_from(known, filter(None, cards))):
            held = write_row(sorted(known))
            return say("records.sufu.other_hand", seat=seat, written=written, held=held)
        if size != len(cards):
            return say("records.sufu.other_size", seat=seat, written=written, count=size)
        return None


def _check_claims(
    move: Move,
    action: Action,
    finding: Finding,
    news: Sequence[qk.Event],
    game: Rebuilder,
    seat: int | None,
) -> None:
    is_foul, left = finding.verdict is Verdict.FOUL, game.table.hand_sizes[seat or 0]
    if move.goes_out and left:
        why = say("records.sufu.is_foul") if is_foul else say("records.sufu.cards_left", count=left)
        raise RulesError(say("records.sufu.not_out", why=why))
    due = sum(event.penalty for event in news if isinstance(event, Fouled))
    is_marked_wrong = move.is_foul != is_foul and (due or not is_foul)  # a forfeit needs no mark
    if is_marked_wrong or move.rule not in (None, finding.rule):
        play = action if isinstance(action, qk.Play) else None
        ruling = ruling_on(game.table.rules, finding, play)
        if not is_marked_wrong:
            claim = say("records.sufu.wrong_tag", tag=TAGS[move.rule or ""])
        else:
            claim = say("records.sufu.no_foul") if move.is_foul else say("records.sufu.no_penalty")
        raise RecordError(
            say("records.sufu.claim", claim=claim, ruling=ruling._message()), ruling=ruling
        )
    drawn = sum(len(event.cards) for event in news if isinstance(event, Drew))
    # A count may be of the cards that were due, or of those that the deck could give.
    written = move.penalty if isinstance(move.penalty, int) else len(move.penalty or ())
    if move.penalty is not None and written != drawn and move.penalty != due:
        raise RulesError(say("records.sufu.penalty", written=written, drawn=drawn))
