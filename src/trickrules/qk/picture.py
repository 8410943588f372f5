"""A play, and a table of QK as a seat sees it or as it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from trickrules.core.game import GameState
from trickrules.core.i18n import Translator
from trickrules.core.svg import (
    BLACK,
    BLANK,
    FAINT,
    GOLD,
    LARGE,
    MARGIN,
    PURPLE,
    ROOM,
    SMALL,
    STAR,
    TALL,
    Face,
    Strip,
    card_index,
    holding,
    paragraph,
    placed,
    spread,
    stacked,
    text,
)
from trickrules.qk.cards import Card

if TYPE_CHECKING:
    from trickrules.qk.actions import Play
    from trickrules.qk.state import State, View

_BASE, _SIGN = 32, 18  # widths: of a base's card, and of × or ^
_LINE = round(_BASE * TALL) + 6


def play_strips(play: Play, tr: Translator) -> Iterator[Strip]:
    """A play holds no verdict, so the picture never says that the factors equal the number."""
    jokers = iter(play.jokers)

    def faces(row: Sequence[Card]) -> list[Face]:
        return [qk_face(card, next(jokers, None) if card is Card.JOKER else None) for card in row]

    yield spread(faces(play.cards), LARGE, centred=True)
    if play.number is not None:
        yield paragraph(str(play.number), size=17, fill=GOLD, centred=True)
    if play.factors:
        yield paragraph(tr("pictures.qk.factors"), size=12, fill=FAINT, centred=True)
        yield _product([[faces(row) for row in tower] for tower in play.factors])


def table_strips(
    seen: State | View,
    tr: Translator,
    event: object = None,
    hands: Sequence[Sequence[Card]] | None = None,
) -> Iterator[Strip]:
    """`event` is what has just happened, and `hands` the cards to show in place of those seen."""
    facts = [tr("pictures.qk.deck", n=seen.deck_size)]
    facts += [tr("pictures.qk.revolution")] if seen.revolution else []
    facts += [tr("pictures.qk.locked")] if seen.locked else []
    yield paragraph(" · ".join(facts), fill=GOLD if len(facts) > 1 else FAINT)
    yield from _field(seen.field, tr, getattr(event, "play", None), hasattr(event, "penalty"))
    # A state's deck stays out of the picture: in a record, its order is made up.
    if hands is None:
        hands = seen.hands if isinstance(seen, GameState) else seen.known_cards
    to_act = seen.to_act
    for seat, (hand, size) in enumerate(zip(hands, seen.hand_sizes, strict=True)):
        notes = [tr("pictures.holds", n=size) if size else tr("pictures.qk.out")]
        if seat in seen.lost:
            notes.insert(0, tr("qk.picture.lost"))
        if seen.result:
            notes.insert(0, tr("pictures.qk.place", n=seen.result.places.index(seat) + 1))
        elif seat == to_act and seen.discard_count:
            notes.insert(0, tr("pictures.qk.discard", n=seen.discard_count))
        cards, note = [qk_face(card) for card in hand], " · ".join(notes)
        yield holding(tr.seat(seat), cards, size - len(hand), note=note, is_lit=seat == to_act)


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
        yield stacked(play_strips(field, tr))._replace(words=words)
    if shown:  # a cut or a foul leaves no trace on the field
        heading = tr("pictures.qk.foul" if is_foul else "pictures.qk.played")
        yield paragraph(heading, size=12, fill=FAINT, centred=True)
        yield from play_strips(shown, tr)
    elif not field:
        empty = tr("pictures.qk.empty")
        yield Strip(94, text(empty, MARGIN + ROOM / 2, 50, 13, fill=FAINT, anchor="middle"), empty)


def _product(towers: list[list[list[Face]]]) -> Strip:
    """Bases joined by ×, and exponents smaller and higher. Each has its ^, so a tower can wrap."""
    pieces: list[tuple[Face | str, int]] = []
    for tower in towers:
        pieces += [("×", _SIGN)] if pieces else []
        for level, row in enumerate(tower):
            pieces += [("^", _SIGN - 4)] if level else []
            pieces += [(card, SMALL if level else _BASE) for card in row]
    x = left = MARGIN + max(0, ROOM - sum(size + 2 for _, size in pieces)) // 2
    y, markup = 2, []
    for piece, size in pieces:
        if x + size > MARGIN + ROOM:
            x, y = left, y + _LINE
        if isinstance(piece, Face):
            markup.append(placed(piece, x, y, size))
        else:
            markup.append(text(piece, x + size / 2, y + 28, 18, anchor="middle"))
        x += size + 2
    words = " ".join(piece.words if isinstance(piece, Face) else piece for piece, _ in pieces)
    return Strip(y + _LINE, "".join(markup), words)


def qk_face(card: Card, declared: int | None = None) -> Face:
    """A letter has its number beneath it, as a joker has its declaration."""
    is_joker = card is Card.JOKER
    ink, index = PURPLE if is_joker else BLACK, str(card).replace("T", "10")
    if is_joker and declared is None:
        return Face(BLANK + card_index("X", 25, 25, ink) + f'<path d="{STAR}" fill="{ink}"/>', "X")
    if index.isdigit():
        return Face(BLANK + card_index(index, 37, 26, ink), index)
    value = f"={declared}" if is_joker else str(int(card))
    note = text(value, 20, 48, 17, fill=ink if is_joker else "#555", anchor="middle")
    return Face(BLANK + card_index(index, 27, 26, ink) + note, index + value if is_joker else index)
