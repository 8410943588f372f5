"""Turning the parts of a sheet into the moves of a deal, under one set of rules."""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import chain

from attrs import evolve

from trickrules import napoleon
from trickrules.core.dealing import left_over
from trickrules.core.errors import RecordError, RulesError
from trickrules.core.history import OutOfTurn
from trickrules.core.i18n import Message, say
from trickrules.napoleon.actions import MISDEAL, PASS, RESIGN, Action, Bid, Call, Discard, NameTrump
from trickrules.napoleon.cards import SUITS, Naming, Suit, read_card
from trickrules.napoleon.laws.special_cards import naming
from trickrules.napoleon.rebuilding import Rebuilder, fitting_discards
from trickrules.records.playback import Move, Written, played
from trickrules.records.record import Record, located, spare_names
from trickrules.records.sheet import marks
from trickrules.records.sheet.cells import notation, read_cards, read_cell
from trickrules.records.sheet.lines import Row, Sheet, name_and_value
from trickrules.records.text import name_key
from trickrules.records.unknowns import Gaps, Seen


class SuitNeeded(Exception):  # noqa: N818  # it is no error
    """A card was led that asks for a suit, and the sheet does not say which."""

    def __init__(self, likeliest_first: Sequence[Suit]) -> None:
        self.suits = likeliest_first


class Deal:
    """Turns a sheet into moves, following them as an onlooker would to see whose turn it is."""

    def __init__(self, sheet: Sheet, rules: napoleon.Rules, suits: Sequence[Suit]) -> None:
        self._sheet, self._rules, self._suits = sheet, rules, list(suits)
        names = sheet.seats or (sheet.names if len(sheet.hands) == rules.players else [])
        self._names = dict(enumerate(names))  # the others are learnt as their seats move
        self._moves: list[Move] = []
        self._guesses: dict[int, Message] = {}
        self.suit_notes: dict[int, Message] = {}  # by action: each of `suits` that was used

    def record(self, *, is_a_trial: bool) -> Record:
        sheet, rules = self._sheet, self._rules
        if len(self._names) not in (0, rules.players) or len(sheet.hands) > rules.players:
            cause = say("records.sufu.players", found=len(sheet.names), players=rules.players)
            raise RecordError(cause, line=sheet.top)
        self._bid()
        self._prepare()
        try:
            for row in sheet.rows:
                self._trick(row)
        except RecordError:
            if not is_a_trial and len(self._names) == rules.players:  # is an earlier card at fault?
                self._played(is_a_trial=False)
            raise
        for call in (call for calls in sheet.auction for call in calls if call.action == RESIGN):
            with self._at(call.line):
                self._act(call.line, RESIGN, self._seat(call.name) if call.name else call.column)
        record = self._played(is_a_trial=is_a_trial)
        marks.check(sheet, record)
        return record

    def line_of(self, number: int) -> int | None:
        """Return the line of an action, counting actions from 1."""
        return self._moves[number - 1].line

    def _played(self, *, is_a_trial: bool) -> Record:
        """Make the moves so far with the real hands, or with hands that fit."""
        sheet, rules = self._sheet, self._rules
        hands, blind = self._hands(), self._cards("blind")
        self._give_called_card(hands, blind)
        names = spare_names(self._names, rules.players) if self._names else None
        written = Written(rules, hands, blind, self._first, {}, self._moves, names, is_a_trial)
        hides_discards = self._fill_in_discards(written)
        with self._at(sheet.top):
            state, gaps = played(written)
        assert isinstance(state, napoleon.State)
        shows_blind = any(it and all(it) for it in (blind, hands[state.napoleon or 0]))
        if not gaps or (not any(state.hand_sizes) and (shows_blind or not rules.blind_size)):
            gaps = Gaps(state.dealt.hands, blind=state.dealt.rest)  # every card is known
        gaps = gaps._replace(guesses=self._guesses, hides_discards=hides_discards)

        remarks = list(sheet.remarks)
        if "result" in sheet.fields and not state.is_over:  # it cannot be checked in full
            remarks.append(sheet.fields["result"])
        lines = sorted(move.line or 0 for move in self._moves)
        comments = tuple((bisect.bisect(lines, line), text) for line, text in sorted(remarks))
        is_filled_in = gaps.hides_cards or bool(gaps.guesses)
        return Record(state, names, comments, is_filled_in, gaps if is_filled_in else None)

    def _at(self, line: int) -> AbstractContextManager[None]:
        return located(line=line, names=self._names, in_play=True)

    def _act(self, line: int, action: Action | None, seat: int | None = None) -> None:
        move = action if seat is None else OutOfTurn(seat, action)
        self._game.act(move)
        self._moves.append(Move(move, line))

    def _seat(self, name: str, due: int | None = None) -> int:
        """Return a player's seat. A new name is that of the seat that is due, if it has none."""
        for seat, known in self._names.items():
            if name_key(known) == name_key(name):
                return seat
        if len(self._names) == self._rules.players:
            players = ", ".join(self._names.values())
            raise RecordError(say("records.sufu.stranger", name=repr(name), players=players))
        if due is None or due in self._names:
            raise RecordError(say("records.sheet.whose_seat", name=repr(name)))
        self._names[due] = name
        return due

    def _bid(self) -> None:
        sheet, rules = self._sheet, self._rules
        napoleons, self._contract = marks.napoleons(sheet), marks.contract(sheet)
        calls = list(self._calls())
        if not calls and self._contract:
            line, bid = self._contract
            if not napoleons and sheet.names:
                raise RecordError(say("records.sheet.no_napoleon"), line=line)
            suit = bid.suit or next((suit for _, suit in self._trumps()), None)
            bid = Bid(bid.count, suit if rules.bid_suits else None)
            with self._at(napoleons[0][0] if napoleons else line):
                calls = [(line, bid, self._seat(napoleons[0][1], 0) if napoleons else 0)]
        self._start(calls[0][2] if calls else None)

        omits_passes = all(action != PASS for _, action, _ in calls)
        for line, action, who in calls:
            with self._at(line):
                due = None if omits_passes and self._moves else self._game.public.to_act
                seat = self._seat(who, due) if isinstance(who, str) else who
                if omits_passes and rules.bid_order == "turns" and action != MISDEAL:
                    self._pass_until(seat, line)
                self._act(line, action, seat)
        later = [it.line for key, it in sheet.fields.items() if key in ("call", "discards")]
        later += [row.line for row in sheet.rows[:1]]
        if later and not self._game.public.auction.bid:
            raise RecordError(say("records.sheet.no_contract"), line=min(later))
        if calls and (later or self._contract):
            with self._at(calls[-1][0]):
                self._pass_until(-1, calls[-1][0])

        for line, name in napoleons:
            with self._at(line):
                if (seat := self._game.public.napoleon) is None:
                    raise RecordError(say("records.sheet.no_contract"))
                if self._seat(name, seat) != seat:
                    raise RulesError(say("records.sheet.other_napoleon", seat=seat))

    def _calls(self) -> Iterator[tuple[int, Action, int | str | None]]:
        """Yield the auction in the order of speaking, with each speaker's seat or name if given."""
        way, players = 1 if self._rules.bid_direction == "clockwise" else -1, self._rules.players
        for calls in self._sheet.auction:
            for call in sorted(calls, key=lambda call: way * (call.column or 0) % players):
                if call.action != RESIGN:
                    yield call.line, call.action, call.name or call.column

    def _start(self, speaker: int | str | None) -> None:
        line, first = self._sheet.fields.get("first", (self._sheet.top, speaker))
        with self._at(line):
            self._first = self._seat(first, 0) if isinstance(first, str) else first or 0
        # Who holds the called card is not known yet, so whether play stops is left to the replay.
        rules = self._rules
        if rules.stop_when_decided != "never":
            rules = rules.replace(stop_when_decided="never")
        hands = self._hands() if len(self._names) == rules.players else [()] * rules.players
        self._game = Rebuilder(rules, hands, self._cards("blind"), self._first)

    def _pass_until(self, seat: int | None, line: int) -> None:
        """Make the passes that are left out, until this seat's turn or the auction's end."""
        while (bidding := self._game.public.auction).turn not in (None, seat) and seat is not None:
            self._act(line, PASS, bidding.turn)
            self._guesses[len(self._moves)] = say("records.note.auction")

    def _prepare(self) -> None:
        """Name trumps, call and discard, in the order that the rules have."""
        fields, game, trumps = self._sheet.fields, self._game, self._trumps()
        if self._contract and not trumps and game.public.stage.phase == "trump":
            line, contract = self._contract
            trumps = [(line, contract.suit)] if contract.suit else []
        parts = {key: fields[key].line for key in ("call", "discards") if key in fields}

        while (phase := game.public.stage.phase) in ("trump", "call", "exchange"):
            trumps = trumps[1:] if trumps and trumps[0][1] == game.public.setup.trump else trumps
            key = "discards" if phase == "exchange" else str(phase)
            if trumps and phase != "call":
                line, suit = trumps.pop(0)
                with self._at(line):
                    self._act(line, NameTrump(suit))
            elif key in parts:
                with self._at(line := parts.pop(key)):
                    self._act(line, self._call() if key == "call" else self._discard())
            elif not (parts or self._sheet.rows):
                return
            elif key == "discards":
                self._act(self._moves[-1].line or 0, None)
            else:
                raise RecordError(say(f"records.sheet.no_{key}"), line=self._moves[-1].line)
        for line, suit in trumps:
            if suit != game.public.setup.trump:
                with self._at(line):
                    self._act(line, NameTrump(suit))  # for the ruling against it
        for key, line in parts.items():
            with self._at(line):
                self._act(line, self._call() if key == "call" else self._discard())

    def _trumps(self) -> list[tuple[int, Suit]]:
        """Return the trump suit and any that it was changed to, each with its line."""
        line, text = self._sheet.fields.get("trump", (0, ""))
        with self._at(line):
            return [(line, Suit(notation(it))) for it in re.split("->|[→,]", text) if text]

    def _call(self) -> Call:
        line, text = self._sheet.fields["call"]
        _, card = name_and_value(self._sheet, text, read_cell)
        if not card:
            raise RecordError(say("records.sheet.no_call"), line=line)
        return Call(read_card(notation(card), self._game.public.cards_named))

    def _discard(self) -> Discard | None:
        cards = self._cards("discards", self._game.public.cards_named)
        return Discard(filter(None, cards)) if all(cards) else None

    def _trick(self, row: Row) -> None:
        game, players = self._game, self._rules.players
        number, leader = len(game.public.taken) + 1, game.public.to_act or 0
        with self._at(row.line):
            may_be_short = row is self._sheet.rows[-1] and not (row.is_by_seat or row.note)
            is_wrong = len(row.cells) > players or (len(row.cells) < players and not may_be_short)
            if is_wrong or game.public.trick:
                raise RecordError(say("records.sheet.width", count=len(row.cells), players=players))
            turn = leader if row.is_by_seat else 0
            cells = [*row.cells[turn:], *row.cells[:turn]]
            cards = [cell.play(game.public.cards_named) for cell in cells if cell]
            leads = [place for place, cell in enumerate(cells) if cell and cell.leads]
            is_misplaced = None in cells[: len(cards)] or any(leads)
            if is_misplaced or (row.leader and self._seat(row.leader, leader) != leader):
                raise RulesError(marks.other_leader(game.public, number, leader))
        for place, play in enumerate(cards):
            seat = (leader + place) % players
            with located(line=row.line, names=self._names, in_play=True, seat=seat, trick=number):
                if play.card in game.spent or not play.card.bit & self._rules.compiled.pack_mask:
                    left_over(self._rules.pack, [*game.spent, play.card])  # for its error
                self._act(row.line, play if place else self._lead(row, cards))
        with self._at(row.line):
            winners = [
                (leader + place) % players for place, it in enumerate(cells) if it and it.wins
            ]
            winners += [self._seat(row.winner)] if row.winner else []
            marks.check_trick(game.public, number, winners, row.asked)

    def _lead(self, row: Row, plays: Sequence[napoleon.Play]) -> napoleon.Play:
        """Return a trick's first play, with the suit that it asks for if it has to name one."""
        lead = plays[0]
        if lead.suit or not self._game.names_a_suit(lead.card):
            return lead
        if not (suit := row.asked):
            if not self._suits:
                followed = [play.card.suit for play in plays[1:]]
                raise SuitNeeded(sorted(SUITS, key=followed.count, reverse=True))
            suit, trick = self._suits.pop(0), len(self._game.public.taken) + 1
            word = say(f"napoleon.word.{suit}")
            self.suit_notes[len(self._moves) + 1] = say("records.note.suit", suit=word, trick=trick)
        return evolve(lead, suit=suit)

    def _cards(self, key: str, names: Naming | None = None) -> Seen:
        """Return the blind or the discards, or no cards if the sheet leaves them out."""
        line, text = self._sheet.fields.get(key, (0, ""))
        with self._at(line):
            cards = read_cards(text, names or naming(self._rules))
            if cards and len(cards) != self._rules.blind_size:
                size, count = self._rules.blind_size, len(cards)
                raise RulesError(say("records.sheet.blind_size", size=size, count=count))
        return cards

    def _hands(self) -> list[Seen]:
        size = self._rules.cards_per_hand
        hands: list[Seen] = [(None,) * size] * self._rules.players
        dealt = list(filter(None, self._cards("blind")))
        for name, (line, text) in self._sheet.hands.items():
            with self._at(line):
                seat, cards = self._seat(name), read_cards(text, naming(self._rules))
                hands[seat] = cards = cards * size if cards == (None,) else cards
                left_over(self._rules.pack, dealt := [*dealt, *filter(None, cards)])
                if len(cards) != size:
                    raise RulesError(
                        say("records.toml.hand_size", seat=seat, count=len(cards), size=size)
                    )
        return hands

    def _give_called_card(self, hands: list[Seen], blind: Seen) -> None:
        """Give an unseen called card to the player who is named as the adjutant."""
        called = self._game.public.setup.called
        for line, name in marks.adjutants(self._sheet):
            if called and called not in chain(*hands, blind, self._game.spent):
                with self._at(line):
                    hand = hands[seat := self._seat(name)]
                if None in hand:
                    hands[seat] = (called, *hand[:-1])

    def _fill_in_discards(self, written: Written) -> bool:
        """Put discards that fit in place of unwritten ones. Return whether others would fit too."""
        place = next((n for n, move in enumerate(self._moves) if move.action is None), None)
        if place is None:
            return False
        actions, line = [move.action for move in self._moves], self._moves[place].line
        discards = fitting_discards(self._rules, written.hands, written.rest, self._first, actions)
        self._moves[place] = Move(discards, line)
        if len(self._game.spent) == self._rules.players * self._rules.cards_per_hand:
            return False  # they are the cards that were never played
        self._guesses[place + 1] = say("records.note.discards")
        return True
