"""A trick, and a table of Napoleon as a seat sees it or as it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trickrules.core import svg
from trickrules.core.game import GameState, GameView
from trickrules.core.i18n import Translator, say
from trickrules.core.svg import FAINT, GOLD, LARGE, MARGIN, ROOM, Face, Picture, Strip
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
    yield svg.paragraph(heading + order, size=12, fill=FAINT)
    yield trick_cards(trick, tr, jokers, size)


def trick_cards(trick: Trick, tr: Translator, jokers: int, size: float = LARGE) -> Strip:
    """Draw the cards above their players' names, with the winning card in gold."""
    column = min(ROOM / len(trick.cards), 68)
    size = min(size, column - 8)
    height, markup, words = round(size * svg.TALL), [], []
    for place, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
        middle = round(MARGIN + column * (place + 0.5))
        left, wins, shown = middle - size / 2, seat == trick.winner, face(card, tr, jokers)
        if wins:
            box = f'x="{left - 4:g}" y="1" width="{size + 8:g}" height="{height + 8}"'
            markup.append(f'<rect {box} rx="8" fill="{GOLD}"/>')
        name = _player(trick, seat, tr)
        label, ink = svg.clipped(name, 12, column - 2), GOLD if wins else svg.CHALK
        markup.append(svg.placed(shown, left, 5, size))
        markup.append(svg.text(label, middle, height + 22, 12, fill=ink, anchor="middle"))
        words.append(f"{name}: {shown.words}")
    return Strip(height + 28, "".join(markup), tr.listing(words))


def table_strips(
    position: State | View,
    tr: Translator,
    hands: Sequence[Sequence[Card]] | None = None,
    aside: Sequence[Card] | None = None,
) -> Iterator[Strip]:
    """Draw the table.

    Where a record leaves cards unknown, `hands` are those that are known of each seat, and `aside`
    those of the blind or the discards.
    """
    jokers, has_discarded = position.rules.jokers, position.public_state.setup.has_discarded
    may_be_raised = has_discarded and position.rules.discarded_points_raise_contract
    yield svg.paragraph(" · ".join(_terms(position, tr, not (may_be_raised and aside is not None))))
    if trick := position.trick or next(reversed(position.tricks), None):
        yield from _trick_strips(trick, tr, jokers, 30)
    for seat, size in enumerate(position.hand_sizes):
        hand = _hand(position, seat) if hands is None else hands[seat]
        notes = [_word(role, tr)] if (role := _role(position, seat)) else []
        if position.result and position.result.resigned == seat:
            notes.append(_word("resigned", tr))
        if position.points[seat]:
            notes.append(tr("pictures.napoleon.points", n=position.points[seat]))
        if size and not hand:
            notes.append(tr("pictures.holds", n=size))
        cards = [face(card, tr, jokers) for card in hand]
        note, is_lit = " · ".join(notes), seat == position.to_act
        yield svg.holding(tr.seat(seat), cards, size - len(hand), note=note, is_lit=is_lit)
    if size := position.rules.blind_size:
        if aside is None:
            aside = position.discards if has_discarded else position.blind
        known = [face(card, tr, jokers) for card in aside]
        name = tr("pictures.napoleon.discards" if has_discarded else "pictures.napoleon.blind")
        yield svg.holding(name, known, size - len(known), note=tr("pictures.cards", n=size))


def _hand(position: State | View, seat: int) -> Sequence[Card]:
    if isinstance(position, GameState):
        return position.hands[seat]
    by, thrown_in = position.public_state.stage.thrown_in or (None, NO_CARDS)
    return position.hand if seat == position.seat else cards_in(thrown_in) if seat == by else ()


def _terms(position: State | View, tr: Translator, knows_contract: bool) -> Iterator[str]:
    result = position.result
    if result and result.napoleon is None and result.rule != "napoleon.all_pass":
        yield _word("void", tr)
    elif position.napoleon is not None and knows_contract:
        yield tr("pictures.napoleon.contract", n=position.contract)
    elif position.bid and position.bidder is not None:
        yield tr("pictures.napoleon.bid", bid=write_bid(position.bid), seat=position.bidder)
    else:
        yield tr("pictures.napoleon.passed_out" if position.is_over else "pictures.napoleon.no_bid")
    if position.trump:
        yield tr("pictures.napoleon.trump", suit=_word(position.trump, tr))
    if position.called:
        called = say("pictures.napoleon.called", card=position.called)
        yield tr.render(name_joker(called, position.rules.jokers))


def _role(position: State | View, seat: int) -> str | None:
    if seat == position.napoleon:
        return "napoleon"
    if seat == position.adjutant:
        return "adjutant"
    if position.adjutant is not None or position.is_alone:
        return "ally"
    return position.role if isinstance(position, GameView) and seat == position.seat else None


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
        return Face(svg.BACK, "?")
    ink = svg.RED if card.suit in ("D", "H") or str(card) == "BJ" else svg.BLACK
    name = name_joker(str(card), jokers)
    index = card.rank.replace("T", "10") if card.rank else tr(f"pictures.joker.{name}")
    pip = f'<path d="{_PIPS[card.suit] if card.suit else svg.STAR}" fill="{ink}"/>'
    return Face(svg.BLANK + svg.card_index(index, 24, 23, ink) + pip, tr.card(name))


def trick_picture(trick: Trick, tr: Translator) -> Picture:
    explanation = svg.paragraph(tr.render(trick.as_message()))
    return svg.framed([*_trick_strips(trick, tr, 2, LARGE), explanation], tr.lang)
