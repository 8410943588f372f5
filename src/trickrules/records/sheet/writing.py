"""Writing a deal of Napoleon as a sheet, with a column for each seat and a row for each trick."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

import tomli_w

from trickrules import napoleon
from trickrules.core.i18n import SUIT_SIGNS, Translator
from trickrules.core.text import columns
from trickrules.napoleon.actions import write_bid
from trickrules.napoleon.cards import Card, name_joker
from trickrules.records.record import Comments
from trickrules.records.toml.house_rules import rules_table

_Lines = Iterator[tuple[int, str]]
"""Lines, each with the number of actions that have been made by its end."""


def write(state: napoleon.State, names: Sequence[str], comments: Comments, lang: str) -> str:
    table = rules_table(state.rules)
    writer = _Writer(state, names, Translator(lang))
    lines = [(0, writer.field("rules", table["preset"]))] if len(table) == 1 else []
    lines += writer.lines()
    text, waiting = [], sorted(comments, key=lambda comment: comment[0], reverse=True)
    for made, line in [*lines, (len(state.actions) + 1, "")]:
        # A title stands at the top, and any other remark below the line that has its action.
        while waiting and (waiting[-1][0] < made or waiting[-1][0] == 0) and (line or made):
            text += [f"# {part}" for part in waiting.pop()[1].splitlines()]
        text.append(line)
    return "\n".join(text) + ("\n" + tomli_w.dumps({"rules": table}) if len(table) > 1 else "")


class _Writer:
    def __init__(self, state: napoleon.State, names: Sequence[str], tr: Translator) -> None:
        self._state, self._names, self._tr = state, names, tr
        self._actions = [(number, *it) for number, it in enumerate(state.actions, start=1)]

    def field(self, heading: str, value: object) -> str:
        return f"{self._tr(f'records.word.{heading}')}: {value}".rstrip()

    def lines(self) -> _Lines:
        state, names = self._state, self._names
        for name, hand in zip(names, state.dealt.hands, strict=True):
            yield 0, f"{name}: {self._grouped(hand)}"
        if state.dealt.rest:
            yield 0, self.field("blind", self._cards(state.dealt.rest))
        yield from self._auction()
        yield from self._preparation()
        yield from self._tricks()
        for number, seat, action in self._actions:
            if isinstance(action, napoleon.Resign):
                yield number, f"{names[seat]}: {self._tr('records.word.resign')}"
        if result := state.result:
            key = {True: "won", False: "lost", None: "void"}[result.won]
            said = self._tr(f"records.sheet.written.{key}", points=result.points)
            yield len(self._actions), self.field("result", said)

    def _auction(self) -> _Lines:
        state, players = self._state, self._state.rules.players
        way = 1 if state.rules.bid_direction == "clockwise" else -1
        kinds = napoleon.Pass | napoleon.Bid | napoleon.Misdeal
        calls = [it for it in self._actions if isinstance(it[2], kinds)]
        if state.first != (calls[0][1] if calls else 0):
            yield 0, self.field("first", self._names[state.first])
        rows: list[tuple[int, list[str]]] = []
        last = players
        for number, seat, action in calls:
            cells = ["."] * players if way * seat % players <= last else rows.pop()[1]
            cells[seat], last = self._call(action), way * seat % players
            rows.append((number, cells))
        if rows:
            yield from [(0, ""), (0, self.field("auction", ""))]
            yield from self._grid(rows)

    def _preparation(self) -> _Lines:
        state, trumps = self._state, []
        if state.napoleon is None or state.bid is None:
            return
        lines = []
        for number, _, action in self._actions:
            if isinstance(action, napoleon.NameTrump):
                trumps.append((number, SUIT_SIGNS.get(action.suit, "NT")))
            elif isinstance(action, napoleon.Call):
                lines.append((number, self.field("call", self._cards([action.card]))))
            elif isinstance(action, napoleon.Discard):
                lines.append((number, self.field("discards", self._cards(action.cards))))
        if trumps:
            lines.append((trumps[-1][0], self.field("trump", " -> ".join(it for _, it in trumps))))
        yield 0, ""
        yield 0, self.field("napoleon", f"{self._names[state.napoleon]} {self._call(state.bid)}")
        yield from sorted(lines)

    def _tricks(self) -> _Lines:
        players, rows = self._state.rules.players, []
        plays = [(n, seat, it) for n, seat, it in self._actions if isinstance(it, napoleon.Play)]
        for start, trick in itertools.zip_longest(
            range(0, len(plays), players), self._state.tricks
        ):
            cells = ["."] * players
            for place, (_, seat, play) in enumerate(played := plays[start : start + players]):
                cell = self._play(play) if place else f"[{self._play(play)}]"
                cells[seat] = cell + self._tr("records.word.winner") * bool(
                    trick and trick.winner == seat
                )
            rows.append((played[-1][0], cells))
        if rows:
            yield 0, ""
            yield from self._grid(rows)

    def _grid(self, rows: list[tuple[int, list[str]]]) -> _Lines:
        numbered = [[f"{number}.", *cells] for number, (_, cells) in enumerate(rows, start=1)]
        grid = [["", *self._names], *numbered]
        widths = [max(map(columns, column)) for column in zip(*grid, strict=True)]
        for made, cells in zip([rows[0][0], *(made for made, _ in rows)], grid, strict=True):
            padded = (
                it + " " * (size - columns(it)) for it, size in zip(cells, widths, strict=True)
            )
            yield made, "  ".join(padded).rstrip()

    def _call(self, action: object) -> str:
        if isinstance(action, napoleon.Bid):
            return self._tr("records.sheet.written.bid", bid=write_bid(action))
        return self._tr(f"records.word.{action}")

    def _play(self, play: napoleon.Play) -> str:
        extras = [SUIT_SIGNS[play.suit]] if play.suit else []
        extras += [self._tr(f"records.word.{play.order}")] if play.order else []
        return self._cards([play.card]) + (f"({','.join(extras)})" if extras else "")

    def _cards(self, cards: Iterable[Card]) -> str:
        jokers = self._state.rules.jokers
        return " ".join(
            self._tr.card(str(it)) if it.suit else name_joker(str(it), jokers) for it in cards
        )

    def _grouped(self, hand: Iterable[Card]) -> str:
        groups = []
        for suit, group in itertools.groupby(sorted(hand, reverse=True), lambda card: card.suit):
            cards = list(group)
            ranks = (str(card.rank).replace("T", "10") for card in cards)
            groups.append(SUIT_SIGNS[suit] + ",".join(ranks) if suit else self._cards(cards))
        return " ".join(groups)
