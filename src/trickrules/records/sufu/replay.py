"""Replaying a 数譜 and checking what its lines claim. Only one way to read it may be a game."""

from __future__ import annotations

import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trickrules import qk
from trickrules.core.dealing import left_over
from trickrules.core.errors import RecordError, RulesError, TrickrulesError
from trickrules.core.i18n import Message, say
from trickrules.core.ruling import Verdict
from trickrules.qk.actions import DRAW, PASS, Action
from trickrules.qk.cards import missing_from, write_row
from trickrules.qk.events import Drew, Fouled, Seen
from trickrules.qk.laws.ruling import Finding, ruling_on
from trickrules.qk.rebuilding import Rebuilder
from trickrules.records.diagnose import with_other_rules
from trickrules.records.record import Record, RulesChoice, located
from trickrules.records.sufu.lines import TAGS, Hand, Move
from trickrules.records.sufu.post import Script, Turn, games_in
from trickrules.records.sufu.seating import (
    Seating,
    cards_played,
    laid_cards,
    likely_holders,
    names_of,
    opening_size,
    readings,
    seatings,
    turns_of,
    with_unwritten_draws,
)
from trickrules.records.sufu.spellings import Effort, fouls, spellings
from trickrules.records.text import check_action_count, name_key
from trickrules.records.unknowns import Gaps, known_draw

_EFFORT = 10_000  # moves, for the spellings of a whole text
_TELLING = 4  # so many cards of a hand are not played by chance


class Setup(NamedTuple):
    script: Script
    rules: qk.Rules
    names: Sequence[str]
    hands: Sequence[Seen]


class _Fork(NamedTuple):
    """A play that is given only in part: the plays that may fit, and which is being tried."""

    line: int
    digits: str
    plays: Sequence[qk.Play]
    taken: int = 0


def replayed(setup: Setup, effort: Effort) -> Record:
    run = _fitting(setup, effort, {})
    guesses: dict[int, Message] = {}
    for fork in run.forks:
        play = fork.plays[fork.taken]
        if not fork.digits:
            guesses[run.done_by(fork.line)] = say("records.note.foul", line=fork.line)
        # After another spelling of an earlier play, this one may have others too.
        elif (guesses or len(fork.plays) > 1) and _may_fit(setup, effort, {fork.line: play}):
            facts = {"line": fork.line, "digits": fork.digits, "play": play}
            guesses[run.done_by(fork.line)] = say("records.note.spelling", **facts)
    return run.record(guesses)


def _may_fit(setup: Setup, effort: Effort, barred: dict[int, qk.Play]) -> bool:
    try:
        return effort.left <= 0 or bool(_fitting(setup, effort, barred))
    except RecordError:
        return effort.left <= 0


def _fitting(setup: Setup, effort: Effort, barred: dict[int, qk.Play]) -> _Run:
    """Find the first spellings with which every line holds, or raise the latest fault."""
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
            worst.add_sentence(say("records.sufu.gave_up"), setup.names)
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
        self._done = [(0, 0)]  # a line, and how many actions have been made by its end
        self._drawn: dict[int, Seen] = {}
        self._shown: list[tuple[int, int, Seen]] = []
        self._remarks = list(setup.script.remarks)
        self._guessed_draws: dict[int, Message] = {}
        self._last_rule = ""

    def play(self) -> None:
        script, names = self._setup.script, self._setup.names
        for count, turn in enumerate(script.turns, start=1):
            self._effort.spend(1)
            line, seat = turn.line.number, self._seats.get(name_key(turn.name))
            if self._is_a_remark(turn, seat):
                self._remarks.append((line, turn.line.raw))
            elif turn.move.fault:
                raise RecordError(turn.move.fault, line=line)
            else:
                with located(line=line, names=names, in_play=True, seat=seat):
                    self._take(turn, seat)
                    check_action_count(len(self._game.actions))
                self._remarks += [(line, turn.note)] if turn.note else []
            self._done.append((line, len(self._game.actions)))
            for hand in script.restated.get(count, ()):
                with located(line=hand.line, names=names, in_play=True):
                    self._check_hand(hand, count)

    def _is_a_remark(self, turn: Turn, seat: int | None) -> bool:
        """Return whether a line is talk after the end, or a pass that no one was asked for."""
        to_act = self._game.public.to_act
        if to_act is None:
            return turn.may_be_talk
        is_unasked = self._last_rule == "strongest_joker" and seat != to_act
        return is_unasked and turn.move.action == PASS and turn.move.draw is None

    def done_by(self, line: int) -> int:
        return self._done[bisect.bisect(self._done, (line + 1,)) - 1][1]

    def record(self, guesses: dict[int, Message]) -> Record:
        *_, names, hands = self._setup
        state, guesses = self._game.state(), self._guessed_draws | guesses
        comments = tuple((self.done_by(line), text) for line, text in sorted(self._remarks))
        if not (self._game.has_unknowns or guesses):
            return Record(state, tuple(names), comments)
        gaps = Gaps(tuple(hands), self._drawn, tuple(self._shown), guesses)
        return Record(state, tuple(names), comments, True, gaps)

    def _take(self, turn: Turn, seat: int | None) -> None:
        move, game = turn.move, self._game
        if move.in_revolution and not game.public.revolution:
            raise RulesError(say("records.sufu.no_revolution"))
        if move.draw is not None:
            self._act(seat, DRAW, move.draw)
        if move.is_draw_guessed:
            self._guessed_draws[len(game.actions)] = say("records.note.draws", seat=seat)
        if (
            action := self._chosen_play(turn, seat)
            if move.digits or move.hidden_cards
            else move.action
        ):
            try:
                written = move.penalty if isinstance(move.penalty, tuple) else None
                finding, news = self._act(seat, action, written)
                _check_claims(move, action, finding, news, game, seat)
            except TrickrulesError:
                if move.hidden_cards and seat == game.public.to_act:  # its cards were made up
                    raise RulesError(say("records.sufu.no_foul_fits")) from None
                raise

    def _act(
        self, seat: int | None, action: Action, written: Seen | None
    ) -> tuple[Finding, list[qk.Event]]:
        finding, news = self._game.act(seat, action, written)
        self._last_rule = finding.rule
        self._drawn |= known_draw(len(self._game.actions), news, written or ())
        return finding, news

    def _chosen_play(self, turn: Turn, seat: int | None) -> Action:
        move, line, public = turn.move, turn.line.number, self._game.public
        if line in self._chosen:
            return self._chosen[line]
        hand = self._game.hand(public.actor)
        if move.hidden_cards:
            # The cards of a foul stay in the hand, so those that are played later are likeliest.
            later = (
                it.move
                for it in turns_of(turn.name, self._setup.script.turns)
                if it.line > turn.line
            )
            dealt = tuple(filter(None, self._setup.hands[public.actor]))
            sources = [hand] if hand else [sum(map(laid_cards, later), ()), dealt]
            if not (plays := fouls(move.hidden_cards, public, sources)):
                raise RulesError(say("records.sufu.no_foul_fits"))
            self.forks.append(_Fork(line, "", plays))
            return plays[0]
        plays = spellings(move, public, hand, self._effort)
        self.is_cut_short = self._effort.left <= 0
        if barred := self._barred.get(line):
            plays = [play for play in plays if play != barred]
        elif move.action and (not plays or seat != public.to_act):
            return move.action  # its refusal says the most
        if not plays:
            raise RulesError(say("records.sufu.no_spelling", digits=move.digits))
        self.forks.append(_Fork(line, move.digits, plays))
        return plays[0]

    def _check_hand(self, hand: Hand, turns: int) -> None:
        """Check a hand that is given again. One that does not say whose it is may be anyone's."""
        holders = likely_holders(self._setup.script, self._setup.names, hand, turns)
        faults = {seat: self._misfit(seat, hand.cards) for seat in holders}
        sizes = self._game.public.hand_sizes
        seat = min(holders, key=lambda seat: (bool(faults[seat]), sizes[seat] != len(hand.cards)))
        if fault := faults[seat]:
            raise RulesError(fault)
        self._game.show(seat, tuple(filter(None, hand.cards)))
        self._shown.append((len(self._game.actions), seat, hand.cards))

    def _misfit(self, seat: int, cards: Seen) -> Message | None:
        size, known = self._game.public.hand_sizes[seat], self._game.hand(seat)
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
    is_foul, left = finding.verdict is Verdict.FOUL, game.public.hand_sizes[seat or 0]
    if move.goes_out and left:
        why = say("records.sufu.is_foul") if is_foul else say("records.sufu.cards_left", count=left)
        raise RulesError(say("records.sufu.not_out", why=why))
    due = sum(event.penalty for event in news if isinstance(event, Fouled))
    is_marked_wrong = move.is_foul != is_foul and (due or not is_foul)  # a forfeit needs no mark
    if is_marked_wrong or move.rule not in (None, finding.rule):
        play = action if isinstance(action, qk.Play) else None
        ruling = ruling_on(game.public.rules, finding, play)
        if not is_marked_wrong:
            claim = say("records.sufu.wrong_tag", tag=TAGS[move.rule or ""])
        else:
            claim = say("records.sufu.no_foul") if move.is_foul else say("records.sufu.no_penalty")
        raise RecordError(
            say("records.sufu.claim", claim=claim, ruling=ruling.as_message()), ruling=ruling
        )
    drawn = sum(len(event.cards) for event in news if isinstance(event, Drew))
    # A count may be of the cards that were due, or of those that the deck could give.
    written = move.penalty if isinstance(move.penalty, int) else len(move.penalty or ())
    if move.penalty is not None and written != drawn and move.penalty != due:
        raise RulesError(say("records.sufu.penalty", written=written, drawn=drawn))


class _Reading(NamedTuple):
    script: Script
    names: list[str]
    seating: Seating

    def evidence(self, fault: RecordError | None = None) -> int:
        until = (fault and fault.line) or 10**9
        return cards_played(self.script, self.names, self.seating, until)


def each(text: str, choice: RulesChoice) -> Iterator[tuple[int, Record | RecordError]]:
    """Yield each game of a post, or its fault, with the line at which the game starts."""
    games = games_in(text)
    for script in games:
        try:
            yield script.top, _read(script, choice, _EFFORT // len(games))
        except RecordError as fault:
            yield script.top, fault


def _read(written: Script, choice: RulesChoice, effort: int) -> Record:
    if written.fault:
        raise written.fault
    if not written.turns and len(written.hands) < 2:
        cause = say("records.sufu.no_moves") if written.hands else say("records.file.no_game")
        raise RecordError(cause, line=written.hands[0].line if written.hands else written.top)
    fits: list[tuple[_Reading, Record]] = []
    faults: list[tuple[_Reading | None, RecordError]] = []
    for script in readings(written):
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
    """Choose the reading in which each unnamed hand is that of the player who played its cards."""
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
            fault.add_sentence(
                say("records.sufu.taken_for", line=hand.line, seat=seat), reading.names
            )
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
    top = script.hands[0].line if script.hands else script.turns[0].line.number
    with located(line=top):
        rules = _rules(reading, choice)
    for count, hand in enumerate(script.hands, start=1):
        with located(line=hand.line, in_play=True):
            left_over(
                rules.pack, [card for each in script.hands[:count] for card in each.cards if card]
            )
    size = opening_size(script, names) or rules.hand_size
    hands = [hand.cards if hand else (None,) * size for hand in seating]
    for name in (name for name, hand in zip(names, seating, strict=True) if not hand):
        script = with_unwritten_draws(script, name, size)
    with located(line=top, names=names, in_play=True):
        return replayed(Setup(script, rules, names, hands), Effort(effort + 5 * len(script.turns)))
