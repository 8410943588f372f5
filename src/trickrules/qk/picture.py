"""A play, and a table of QK as a seat sees it or as it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from trickrules.core import svg
from trickrules.core.game import GameState
from trickrules.core.i18n import Translator
from trickrules.core.svg import FAINT, GOLD, LARGE, MARGIN, ROOM, Face, Strip
from trickrules.qk.cards import Card

if TYPE_CHECKING:
    from trickrules.qk.actions import Play
    from trickrules.qk.state import State, View

_BASE, _SIGN = 32, 18  # widths: of a base's card, and of × or ^
_LINE = round(_BASE * svg.TALL) + 6


def play_strips(play: Play, tr: Translator) -> Iterator[Strip]:
    """A play holds no verdict, so the picture never says that the factors equal the number."""
    jokers = iter(play.jokers)

    def faces(row: Sequence[Card]) -> list[Face]:
        return [face(card, next(jokers, None) if card is Card.JOKER else None) for card in row]

    yield svg.spread(faces(play.cards), LARGE, centred=True)
    if play.number is not None:
        yield svg.paragraph(str(play.number), size=17, fill=GOLD, centred=True)
    if play.factors:
        yield svg.paragraph(tr("pictures.qk.factors"), size=12, fill=FAINT, centred=True)
        yield _product([[faces(row) for row in tower] for tower in play.factors])


def table_strips(
    position: State | View,
    tr: Translator,
    event: object = None,
    hands: Sequence[Sequence[Card]] | None = None,
) -> Iterator[Strip]:
    """`event` is what has just happened, and `hands` the cards to show in place of those seen."""
    facts = [tr("pictures.qk.deck", n=position.deck_size)]
    facts += [tr("pictures.qk.revolution")] if position.revolution else []
    facts += [tr("pictures.qk.locked")] if position.locked else []
    yield svg.paragraph(" · ".join(facts), fill=GOLD if len(facts) > 1 else FAINT)
    yield from _field(position.field, tr, getattr(event, "play", None), hasattr(event, "penalty"))
    # A state's deck stays out of the picture: in a record, its order is made up.
    if hands is None:
        hands = position.hands if isinstance(position, GameState) else position.known_cards
    to_act = position.to_act
    for seat, (hand, size) in enumerate(zip(hands, position.hand_sizes, strict=True)):
        notes = [tr("pictures.holds", n=size) if size else tr("pictures.qk.out")]
        if seat in position.lost:
            notes.insert(0, tr("qk.picture.lost"))
        if position.result:
            notes.insert(0, tr("pictures.qk.place", n=position.result.places.index(seat) + 1))
        elif seat == to_act and position.discard_count:
            notes.insert(0, tr("pictures.qk.discard", n=position.discard_count))
        cards, note = [face(card) for card in hand], " · ".join(notes)
        yield svg.holding(tr.seat(seat), cards, size - len(hand), note=note, is_lit=seat == to_act)


def _field(
    field: Play | None, tr: Translator, shown: Play | None, is_foul: bool
) -> Iterator[Strip]:
    if field and shown and not is_foul:
        yield from play_strips(field, tr)
        return
    if field:  # its factor cards have gone under the deck
        declared = field.jokers[: field.cards.count(Card.JOKER)]
        field = evolve(field, factors=(), jokers=declared)
        words = tr("pictures.qk.field", play=field.with_number())
        yield svg.stacked(play_strips(field, tr))._replace(words=words)
    if shown:  # a cut or a foul leaves no trace on the field
        heading = tr("pictures.qk.foul" if is_foul else "pictures.qk.played")
        yield svg.paragraph(heading, size=12, fill=FAINT, centred=True)
        yield from play_strips(shown, tr)
    elif not field:
        empty = tr("pictures.qk.empty")
        markup = svg.text(empty, svg.WIDTH / 2, 50, 13, fill=FAINT, anchor="middle")
        yield Strip(94, markup, empty)


def _product(towers: list[list[list[Face]]]) -> Strip:
    """Bases joined by ×, and exponents smaller and higher. Each has its ^, so a tower can wrap."""
    pieces: list[tuple[Face | str, int]] = []
    for tower in towers:
        pieces += [("×", _SIGN)] if pieces else []
        for level, row in enumerate(tower):
            pieces += [("^", _SIGN - 4)] if level else []
            pieces += [(card, svg.SMALL if level else _BASE) for card in row]
    x = left = MARGIN + max(0, ROOM - sum(size + 2 for _, size in pieces)) // 2
    y, markup = 2, []
    for piece, size in pieces:
        if x + size > MARGIN + ROOM:
            x, y = left, y + _LINE
        if isinstance(piece, Face):
            markup.append(svg.placed(piece, x, y, size))
        else:
            markup.append(svg.text(piece, x + size / 2, y + 28, 18, anchor="middle"))
        x += size + 2
    words = " ".join(piece.words if isinstance(piece, Face) else piece for piece, _ in pieces)
    return Strip(y + _LINE, "".join(markup), words)


def face(card: Card, declared: int | None = None) -> Face:
    """A letter has its number beneath it, as a joker has its declaration."""
    is_joker = card is Card.JOKER
    ink, index = svg.PURPLE if is_joker else svg.BLACK, str(card).replace("T", "10")
    if is_joker and declared is None:
        star = f'<path d="{svg.STAR}" fill="{ink}"/>'
        return Face(svg.BLANK + svg.card_index("X", 25, 25, ink) + star, "X")
    if index.isdigit():
        return Face(svg.BLANK + svg.card_index(index, 37, 26, ink), index)
    value = f"={declared}" if is_joker else str(int(card))
    note = svg.text(value, 20, 48, 17, fill=ink if is_joker else "#555", anchor="middle")
    words = index + value if is_joker else index
    return Face(svg.BLANK + svg.card_index(index, 27, 26, ink) + note, words)
