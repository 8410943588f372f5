"""A trick, and a table of Napoleon as a seat sees it or as it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trickrules.core.game import GameState, GameView
from trickrules.core.i18n import Translator, say
from trickrules.core.svg import (
    BACK,
    BLACK,
    BLANK,
    CHALK,
    FAINT,
    GOLD,
    LARGE,
    MARGIN,
    RED,
    ROOM,
    STAR,
    TALL,
    Face,
    Picture,
    Strip,
    card_index,
    clipped,
    framed,
    holding,
    paragraph,
    placed,
    text,
)
from trickrules.napoleon.actions import write_bid
from trickrules.napoleon.cards import NO_CARDS, Card, cards_in, name_joker

if TYPE_CHECKING:
    from trickrules.napoleon.laws.tricks import Trick
    from trickrules.napoleon.state import State, View


def _trick_strips(trick: Trick, tr: Translator, jokers: int, size: float) -> Iterator[Strip]:
    # Outside a game, a trick with no number is taken to be the second.
    key = "asked" if _is_by_place(trick) and trick.number == 2 else "trick"
    suit = _word(trick.asked or "no_suit", tr)
    heading = tr(f"pictures.napoleon.{key}", n=trick.number, suit=suit)
    order = f" · {tr(f'pictures.napoleon.{trick.order}')}" if trick.order else ""
    yield paragraph(heading + order, size=12, fill=FAINT)
    yield trick_cards(trick, tr, jokers, size)


def trick_cards(trick: Trick, tr: Translator, jokers: int, size: float = LARGE) -> Strip:
    """Draw the cards above their players' names, with the winning card in gold."""
    column = min(ROOM / len(trick.cards), 68)
    size = min(size, column - 8)
    height, markup, words = round(size * TALL), [], []
    for place, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
        middle = round(MARGIN + column * (place + 0.5))
        left, wins, shown = middle - size / 2, seat == trick.winner, face(card, tr, jokers)
        if wins:
            box = f'x="{left - 4:g}" y="1" width="{size + 8:g}" height="{height + 8}"'
            markup.append(f'<rect {box} rx="8" fill="{GOLD}"/>')
        name = _player(trick, seat, tr)
        label, ink = clipped(name, 12, column - 2), GOLD if wins else CHALK
        markup.append(placed(shown, left, 5, size))
        markup.append(text(label, middle, height + 22, 12, fill=ink, anchor="middle"))
        words.append(f"{name}: {shown.words}")
    return Strip(height + 28, "".join(markup), tr.listing(words))


def table_strips(
    seen: State | View,
    tr: Translator,
    hands: Sequence[Sequence[Card]] | None = None,
    aside: Sequence[Card] | None = None,
) -> Iterator[Strip]:
    """Draw the table.

    Where a record leaves cards unknown, `hands` are those that are known of each seat, and `aside`
    those of the blind or the discards.
    """
    jokers, has_discarded = seen.rules.jokers, seen.public_state.setup.has_discarded
    may_be_raised = has_discarded and seen.rules.discarded_points_raise_contract
    yield paragraph(" · ".join(_terms(seen, tr, not (may_be_raised and aside is not None))))
    if trick := seen.trick or next(reversed(seen.tricks), None):
        yield from _trick_strips(trick, tr, jokers, 30)
    for seat, size in enumerate(seen.hand_sizes):
        hand = _hand(seen, seat) if hands is None else hands[seat]
        notes = [_word(role, tr)] if (role := _role(seen, seat)) else []
        if seen.result and seen.result.resigned == seat:
            notes.append(_word("resigned", tr))
        if seen.points[seat]:
            notes.append(tr("pictures.napoleon.points", n=seen.points[seat]))
        if size and not hand:
            notes.append(tr("pictures.holds", n=size))
        cards = [face(card, tr, jokers) for card in hand]
        note, is_lit = " · ".join(notes), seat == seen.to_act
        yield holding(tr.seat(seat), cards, size - len(hand), note=note, is_lit=is_lit)
    if size := seen.rules.blind_size:
        if aside is None:
            aside = seen.discards if has_discarded else seen.blind
        known = [face(card, tr, jokers) for card in aside]
        name = tr("pictures.napoleon.discards" if has_discarded else "pictures.napoleon.blind")
        yield holding(name, known, size - len(known), note=tr("pictures.cards", n=size))


def _hand(seen: State | View, seat: int) -> Sequence[Card]:
    if isinstance(seen, GameState):
        return seen.hands[seat]
    by, thrown_in = seen.public_state.stage.thrown_in or (None, NO_CARDS)
    return seen.hand if seat == seen.seat else cards_in(thrown_in) if seat == by else ()


def _terms(seen: State | View, tr: Translator, knows_contract: bool) -> Iterator[str]:
    if seen.result and seen.result.napoleon is None and seen.result.rule != "napoleon.all_pass":
        yield _word("void", tr)
    elif seen.napoleon is not None and knows_contract:
        yield tr("pictures.napoleon.contract", n=seen.contract)
    elif seen.bid and seen.bidder is not None:
        yield tr("pictures.napoleon.bid", bid=write_bid(seen.bid), seat=seen.bidder)
    else:
        yield tr("pictures.napoleon.passed_out" if seen.is_over else "pictures.napoleon.no_bid")
    if seen.trump:
        yield tr("pictures.napoleon.trump", suit=_word(seen.trump, tr))
    if seen.called:
        yield tr.render(
            name_joker(say("pictures.napoleon.called", card=seen.called), seen.rules.jokers)
        )


def _role(seen: State | View, seat: int) -> str | None:
    if seat == seen.napoleon:
        return "napoleon"
    if seat == seen.adjutant:
        return "adjutant"
    if seen.adjutant is not None or seen.is_alone:
        return "ally"
    return seen.role if isinstance(seen, GameView) and seat == seen.seat else None


def _is_by_place(trick: Trick) -> bool:
    """Without a game there are no seats, only places in the trick, as `explain` has them."""
    return any(message.key.endswith("_by_place") for message in trick.why)


def _player(trick: Trick, seat: int, tr: Translator) -> str:
    if _is_by_place(trick) and seat not in tr.names:
        return tr("pictures.napoleon.place", n=seat + 1)
    return tr.seat(seat)


def _word(word: str, tr: Translator) -> str:
    return tr.word("napoleon", word)


# Suits are drawn as shapes, because phones turn ♥ and ♠ into emoji.
_PIPS = {
    "C": "M20 30a5 5 0 0 1 4 8a5 5 0 1 1-3 7l2 6h-6l2-6a5 5 0 1 1-3-7a5 5 0 0 1 4-8z",
    "D": "M20 29l9 11-9 11-9-11z",
    "H": "M20 51c-4-6-10-9-10-15c0-7 8-8 10-2c2-6 10-5 10 2c0 6-6 9-10 15z",
    "S": "M20 29c4 6 10 8 10 13c0 5-6 6-9 2l2 7h-6l2-7c-3 4-9 3-9-2c0-5 6-7 10-13z",
}


def face(card: Card | None, tr: Translator, jokers: int = 2) -> Face:
    """`None` is a card that has not been seen."""
    if card is None:
        return Face(BACK, "?")
    ink = RED if card.suit in ("D", "H") or str(card) == "BJ" else BLACK
    name = name_joker(str(card), jokers)
    index = card.rank.replace("T", "10") if card.rank else tr(f"pictures.joker.{name}")
    pip = f'<path d="{_PIPS[card.suit] if card.suit else STAR}" fill="{ink}"/>'
    return Face(BLANK + card_index(index, 24, 23, ink) + pip, tr.card(name))


def trick_picture(trick: Trick, tr: Translator) -> Picture:
    explanation = paragraph(tr.render(trick.as_message()))
    return framed([*_trick_strips(trick, tr, 2, LARGE), explanation], tr.lang)
