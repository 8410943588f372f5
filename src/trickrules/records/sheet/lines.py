"""Sorting the lines of a sheet into its parts, before any rules are known.

    line    = heading+ | hand | call | names | auction row | trick | remark
    heading = WORD ":" value                       副官: マイティ
    hand    = NAME ":" cards                       あき: ♣3,7,Q ♦6,7,8 ...
    call    = NAME ":" (bid | pass | resign)       べん: ♥13
    names   = (NAME [role])+                       a連合 bナポ c連合 d連合 e副官
    trick   = [NUMBER [suit]] [NAME ":"] cell+ [points+] [winner]

A line that is none of these is a remark, unless it looks like one of them mistyped.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import Factory, define

from trickrules.core.errors import NotationError, RecordError
from trickrules.core.i18n import say
from trickrules.napoleon.actions import PASS, Action, Bid
from trickrules.napoleon.cards import Suit
from trickrules.records.record import located
from trickrules.records.sheet.cells import (
    CARD,
    EMPTY_CELLS,
    NUMBER,
    SUIT,
    Cell,
    read_call,
    read_cards,
    read_cell,
    read_cells,
    read_names,
    read_number,
    reads,
    term_of,
    words,
)
from trickrules.records.text import (
    Line,
    check_game_count,
    check_remark_count,
    lines_of,
    name_key,
    short_action,
)
from trickrules.records.toml.document import is_a_title

HEADINGS = (
    *("rules", "players", "first", "auction", "napoleon", "contract", "trump"),
    *("call", "blind", "discards", "result"),
)
RULES_TABLE = re.compile(r"(?im)^[^\S\n]*+[\[［][rｒ][uｕ][lｌ][eｅ][sｓ][\]］]")
_SEATS = range(4, 8)
_MOST_TITLES = 100
_MOST_WORDS = 12  # in a name
_MOST_ROWS = 1_000  # of one deal's auction and tricks

_NOTE = re.compile(r" (?:#|//)|[←※]")
_RULED_LINE = re.compile(r"[-=_|+:*~─━ ]+")
_ARROW = re.compile("->|=>|→")
_SWITCH = re.compile(".{2,12}(?:あり|なし|[有無][りし]?|禁止)")  # as in よろめきなし


class Field(NamedTuple):
    line: int
    text: str


class Call(NamedTuple):
    """A bid, a pass or a resignation. The sheet may say whose it is, by name or by column."""

    line: int
    action: Action
    name: str | None = None
    column: int | None = None


class Row(NamedTuple):
    """A trick. In a grid, a seat that has not played yet has `None`."""

    line: int
    cells: Sequence[Cell | None]
    is_by_seat: bool
    leader: str | None
    winner: str | None
    asked: Suit | None
    points: tuple[int, ...]
    note: str


@define
class Sheet:
    """The parts of one deal. Names are as written, and `name_key` compares them."""

    top: int
    fields: dict[str, Field] = Factory(dict)
    seats: list[str] = Factory(list)  # the names in seat order, if a line gives them
    is_a_grid: bool = False  # a row of names stands above the rows
    hands: dict[str, Field] = Factory(dict)
    roles: list[tuple[int, str, str]] = Factory(list)  # a line, a name and its role
    auction: list[list[Call]] = Factory(list)  # line by line
    rows: list[Row] = Factory(list)
    remarks: list[tuple[int, str]] = Factory(list)
    fault: RecordError | None = None  # the first line that cannot be read

    @property
    def names(self) -> list[str]:
        return self.seats or list(self.hands)

    def name_for(self, text: str) -> str | None:
        return next((name for name in self.names if name_key(name) == name_key(text)), None)


def evidence(line: str) -> bool:
    """Return whether a line could only belong to a sheet."""
    heading = words("napoleon", "contract", "call", "auction", "blind").match(line)
    return len(CARD.findall(line)) > 2 or bool(heading and line[heading.end() :].strip()[:1] == ":")


def sheets_in(text: str) -> list[Sheet]:
    """Return each deal of a text. One that names no rules has those of the deal before."""
    readers = [_Reader(1)]
    for total, line in enumerate(lines_of(text)):
        with located(line=line.number):
            check_remark_count(total)
            if len(readers[-1].sheet.auction) + len(readers[-1].sheet.rows) > _MOST_ROWS:
                raise RecordError(say("records.file.actions", most=f"{_MOST_ROWS:,}"))
            if not readers[-1].takes(line):
                check_game_count(len(readers) + 1)
                readers.append(readers[-1].next_deal(line))
    sheets = [reader.sheet for reader in readers]
    for before, sheet in itertools.pairwise(sheets):
        if "rules" in before.fields:
            sheet.fields.setdefault("rules", before.fields["rules"])
    return sheets


class _NextDeal(Exception):  # noqa: N818  # it is no error
    """A part is given again after the tricks, so another deal has started."""


class _Reader:
    def __init__(self, top: int) -> None:
        self.sheet = Sheet(top)
        self._is_in_auction = self._has_parts = False
        self._short_row: list[Call] = []
        self._above: list[Line] = []  # the remarks just above, of which one may be a row of names

    def takes(self, line: Line) -> bool:
        """Read a line, and return whether it belongs to this deal."""
        try:
            with located(line=line.number):
                self._read(line)
        except _NextDeal:
            return False
        except RecordError as fault:
            self.sheet.fault = self.sheet.fault or fault
        return True

    def next_deal(self, line: Line) -> _Reader:
        """Start the next deal at this line, with the titles above it."""
        reader = _Reader(min((it.number for it in self._above), default=line.number))
        for title in self._above:
            self.sheet.remarks.remove((title.number, title.raw))
            reader.takes(title)
        reader.takes(line)
        return reader

    def _read(self, line: Line) -> None:
        text, *note = _NOTE.split(line.text, maxsplit=1)
        if _RULED_LINE.fullmatch(line.text):
            return
        text = " ".join(text.replace("|", " ").split())
        kinds = self._headings, self._unlabelled, self._players_line, self._sure_names, self._row
        if text and any(read(line.number, text) for read in kinds):
            short_action(line.raw)
            self.sheet.remarks += [(line.number, it.strip()) for it in note]
            self._above, self._has_parts = [], True
        else:
            self._check_remark(text)
            self.sheet.remarks.append((line.number, line.raw))
            self._above += [line._replace(text=text)] if text else []

    def _headings(self, line: int, text: str) -> bool:
        if not (first := words(*HEADINGS).match(text)):
            return False
        term, rest = term_of(first[0], HEADINGS), text[first.end() :]
        if not (colon := re.match(" ?: ?", rest)):
            # Without a colon, only its value tells a heading from a sentence.
            value = re.sub("^(?:[ ;=→]|->|は|是)+", "", rest)
            if value == rest or not self._is_a_value(term, value):
                return False
        value = rest[colon.end() :] if colon else value
        second = re.search(rf"[ ,](?={words(*HEADINGS).pattern} ?:)", value)
        self._is_in_auction = term == "auction"
        self._set(line, term, value[: second.start()].rstrip(", ") if second else value)
        return not second or self._headings(line, value[second.end() :])

    def _is_a_value(self, term: str, text: str) -> bool:
        word = text.partition(" ")[0]
        if term in ("rules", "players", "result") or not word:
            return bool(word) and term != "players" and not (term == "rules" and is_a_title(text))
        is_cards = len(word) > 1 and reads(read_cards, word)
        return bool(is_cards or reads(read_call, word) or self.sheet.name_for(word))

    def _set(self, line: int, term: str, value: str) -> None:
        if value in ("", "?", "-"):
            return
        if term in self.sheet.fields:
            self._given_twice(say(f"records.word.{term}"))
        self.sheet.fields[term] = Field(line, value)
        if term == "players":
            self._seat([name.strip() for name in value.split("," if "," in value else " ")])
        elif term == "auction":
            for part in re.split("[,/]|->|→", value):
                name, calls = name_and_value(self.sheet, part.strip(), _calls)
                self.sheet.auction += [[Call(line, it, name)] for it in _calls(calls)]

    def _given_twice(self, what: object) -> None:
        if self.sheet.rows:
            raise _NextDeal
        raise RecordError(say("records.sheet.twice", what=what))

    def _unlabelled(self, line: int, text: str) -> bool:
        """Read the two lines that logs write without headings: `H13 @A`, and `HK HQ -> C2 D3`."""
        sides, pair = (
            [side.strip() for side in _ARROW.split(text)],
            re.split("[ ,]+", text, maxsplit=2),
        )
        is_due = "call" not in self.sheet.fields or "result" in self.sheet.fields
        if len(sides) == 2 and all(CARD.search(it) and reads(read_cards, it) for it in sides):
            parts = dict(zip(("blind", "discards"), sides, strict=True))
        elif _is_a_contract(*pair, is_due=is_due) and not self._is_in_auction:
            parts = dict(zip(("contract", "call"), pair, strict=False))
            self.sheet.remarks += [(line, note) for note in pair[2:]]
        else:
            return False
        for term, value in parts.items():
            self._set(line, term, value)
        return True

    def _players_line(self, line: int, text: str) -> bool:
        """Read a hand or a call that follows a player's name."""
        name, _, rest = (part.strip() for part in text.partition(":"))
        sheet, known = self.sheet, self.sheet.name_for(name)
        is_numbered = NUMBER.match(text) and not known
        if not rest:
            return False
        if (
            reads(read_call, rest)
            and not is_numbered
            and not (sheet.rows and reads(read_cell, rest))
        ):
            if not (known or re.search(r"\D", rest) or self._is_in_auction):
                return False  # a figure, as in `Round: 2`
            sheet.auction.append([Call(line, read_call(rest), name)])
            return True
        if not (CARD.search(rest) or "?" in rest) or not reads(read_cards, rest):
            return False
        has_hand = name_key(name) in map(name_key, sheet.hands)
        may_lead = has_hand or is_numbered or sheet.rows or "call" in sheet.fields
        if may_lead and len(read_cards(rest)) <= _SEATS[-1] and "?" not in rest:
            return False
        if has_hand:
            self._given_twice(name)
        sheet.hands[name] = Field(line, rest)
        if len(sheet.hands) > _SEATS[-1]:
            raise RecordError(say("records.sheet.seats"))
        return True

    def _row(self, line: int, text: str) -> bool:
        number, asked, rest = read_number(text)
        cells = rest.split()
        if self.sheet.rows or asked or not self._is_bidding(cells):
            return self._trick(line, number, asked, rest)
        due = 1 + len(self.sheet.auction)
        if number not in (None, due):
            if text.partition(" ")[0] != str(number) or len(cells) >= len(self.sheet.names):
                raise RecordError(say("records.sheet.round", number=number, due=due))
            cells = text.split()  # it was a bid with no suit
        self._find_names(len(cells))
        if self._short_row and self.sheet.is_a_grid and due == 2:
            # The blanks of a first round that goes on are those before the first bidder.
            start = len(self.sheet.seats) - len(self._short_row)
            self.sheet.auction[0] = [
                it._replace(column=n) for n, it in enumerate(self._short_row, start)
            ]
        columns = range(len(cells)) if len(cells) == len(self.sheet.seats) else [None] * len(cells)
        calls = zip(cells, columns, strict=True)
        self.sheet.auction.append(
            [Call(line, read_call(it), None, seat) for it, seat in calls if it not in EMPTY_CELLS]
        )
        self._short_row = self.sheet.auction[-1] if len(cells) < len(self.sheet.seats) else []
        return True

    def _is_bidding(self, cells: Sequence[str]) -> bool:
        """Tell a round of bids from a trick, though `♥10` and `♥13` can be either."""
        said = [cell for cell in cells if cell not in EMPTY_CELLS]
        if not said or not all(reads(read_call, cell) for cell in said):
            return False
        calls = list(map(read_call, said))
        if "call" in self.sheet.fields and len(said) > 1 and set(said) & {"-"}:
            return self._is_in_auction
        has_bids = any(isinstance(it, Bid) and it.suit and it.count > 10 for it in calls)
        is_early = has_bids and "call" not in self.sheet.fields
        return self._is_in_auction or is_early or PASS in calls

    def _trick(self, line: int, number: int | None, asked: Suit | None, text: str) -> bool:
        leader, _, text = (part.strip() for part in text.rpartition(":"))
        first, _, others = text.partition(" ")
        if not leader and number is not None and self.sheet.name_for(first):
            leader, text = first, others
        cells, rest = read_cells(text)
        if not any(cells) or ":" in leader or (number is None and not (leader or len(cells) > 2)):
            return False
        if number is None and (len(rest) > len(cells) or (leader and len(cells) < 3 and rest)):
            return False  # a sentence that starts with cards
        points = tuple(int(it) for it in rest if re.fullmatch("[0-9]{1,2}", it))
        note = " ".join(rest[len(points) :])
        if len(cells) > _SEATS[-1] or not all(map(str.isdigit, rest[: len(points)])):
            raise RecordError(say("records.sheet.line"))
        due = len(self.sheet.rows) + 1
        if number == 1 and due > 2:
            raise _NextDeal
        if number not in (None, due, due % 10):
            raise RecordError(say("records.sheet.number", number=number, due=due))
        self._find_names(len(cells))
        winner = self.sheet.name_for(_ARROW.sub("", note).strip(" ()◎"))
        is_by_seat = self.sheet.is_a_grid and not leader
        self.sheet.rows.append(
            Row(line, cells, is_by_seat, leader or None, winner, asked, points, note)
        )
        self.sheet.remarks += [(line, note)] if note and not winner else []
        return True

    def _find_names(self, count: int) -> None:
        """Take a line just above the first row of a grid as its row of names, if it can be."""
        sheet = self.sheet
        for above in reversed(self._above[-3:] if not sheet.rows else []):
            columns = read_names(above.text, sheet.names)
            has_all = {*map(name_key, sheet.names)} <= {name_key(name) for name, _ in columns}
            if has_all and len(columns) == count >= _SEATS[0] and above.text[-1] not in ".:。!":
                sheet.remarks.remove((above.number, above.raw))
                self._names(above.number, above.text)
                return
            if sum(bool(roles or sheet.name_for(name)) for name, roles in columns) >= _SEATS[0]:
                raise RecordError(say("records.sheet.names", count=count), line=above.number)

    def _sure_names(self, line: int, text: str) -> bool:
        """Read a row of names that is known for one by its roles, or by the names themselves."""
        columns = read_names(text, self.sheet.names)
        is_sure = all(roles or self.sheet.name_for(name) for name, roles in columns)
        if not is_sure or len(columns) < _SEATS[0]:
            return False
        if self.sheet.rows:
            raise _NextDeal
        self._names(line, text)
        return True

    def _names(self, line: int, text: str) -> None:
        columns = read_names(text, self.sheet.names)
        with located(line=line):
            self._seat([name for name, _ in columns])
        self.sheet.roles += [(line, name, role) for name, roles in columns for role in roles]
        self.sheet.is_a_grid = True

    def _seat(self, names: list[str]) -> None:
        keys = list(map(name_key, names))
        if self.sheet.seats and keys != list(map(name_key, self.sheet.seats)):
            raise RecordError(say("records.sheet.other_names", names=", ".join(self.sheet.seats)))
        if len(names) not in _SEATS or len(set(keys)) < len(keys):
            raise RecordError(say("records.sheet.seats"))
        self.sheet.seats = self.sheet.seats or names

    def _check_remark(self, text: str) -> None:
        """Refuse what may be a mistyped trick, hand, call or rule, so that none is lost."""
        cards, pieces = len(CARD.findall(text)), re.findall(r"[^ ,:;→]{2,}", text)
        number, _, rest = read_number(text)
        name, *after = re.split(" ?(?:[:;.,=→]|->?) ?| ", rest, maxsplit=1)
        word = after[0].partition(" ")[0] if after else ""
        is_a_sentence = cards < _SEATS[0] and re.search("[がをは。的]", text)
        is_a_players = self.sheet.name_for(name) or number is not None
        if (
            (cards > 1 and 2 * cards >= len(pieces) and not is_a_sentence)
            or (is_a_players and (reads(read_call, word) or CARD.match(word)))
            or (number is not None and not self.sheet.rows and reads(read_call, name))
        ):
            raise RecordError(say("records.sheet.line"))
        is_at_top = not self._has_parts and len(self.sheet.remarks) < _MOST_TITLES
        may_set_a_rule = text and (is_at_top or re.match(r"\w+ ?=|[A-Za-z]+_", text))
        if _SWITCH.fullmatch(text) or (may_set_a_rule and not is_a_title(text.strip("=-*~ "))):
            raise RecordError(say("records.sheet.setting"))


def name_and_value(
    sheet: Sheet, text: str, read: Callable[[str], object]
) -> tuple[str | None, str]:
    """Split a text such as `えみ スペード11` or `♠A (だい)`. Either part may be missing."""
    pieces = text.split(" ") if sheet.name_for(text) else re.sub("[(:]", " ", text).split()
    splits = [
        (" ".join(name).strip(",()"), " ".join(value).strip(",()"))
        for place in sorted({*range(len(pieces))[:_MOST_WORDS], len(pieces)})
        for name, value in [(pieces[:place], pieces[place:]), (pieces[place:], pieces[:place])]
    ]
    # A player may be called C or 7, so a known name is tried before anything else.
    splits.sort(key=lambda split: (not sheet.name_for(split[0]), -len(split[1])))
    name, value = next(it for it in splits if not it[1] or reads(read, it[1]))
    parts = [] if sheet.name_for(name) else re.split("[ ,]+", name)
    if len(parts) > 1 and any(reads(read, part) for part in parts):  # it is more than a name
        raise NotationError(say("records.sheet.line"))
    return name or None, value


def _calls(text: str) -> list[Action]:
    if not text:
        raise NotationError(say("records.sheet.line"))
    return [read_call(text)] if reads(read_call, text) else list(map(read_call, text.split()))


def _is_a_contract(bid: str, card: str = "", note: str = "", *, is_due: bool) -> bool:
    if not re.search(SUIT, bid.upper()) or not reads(read_call, bid) or read_cells(note)[0]:
        return False
    # In a text of several deals, only a name such as `@A` tells this line from two cards.
    return reads(read_cell, card) and (is_due or not CARD.fullmatch(card))
