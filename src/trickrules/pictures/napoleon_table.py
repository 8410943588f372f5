"""A trick, and a table of Napoleon as a seat sees it or as it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trickrules.core.messages import say
from trickrules.core.voice import Voice
from trickrules.napoleon import Card, Role, State, Trick, View
from trickrules.napoleon.actions import write_bid
from trickrules.napoleon.book.ruling import told
from trickrules.napoleon.cards import NO_CARDS, cards_in
from trickrules.pictures.canvas import CHALK, FAINT, GOLD, MARGIN, ROOM, Strip, paragraph, text
from trickrules.pictures.faces import LARGE, TALL, face, holding, placed
from trickrules.pictures.lettering import clipped


def trick_strips(trick: Trick, voice: Voice, jokers: int = 2) -> Iterator[Strip]:
    suit = _word(trick.asked or "no_suit", voice)
    heading = voice("pictures.napoleon.trick", n=trick.number, suit=suit)
    order = f" · {voice(f'pictures.napoleon.{trick.order}')}" if trick.order else ""
    yield paragraph(heading + order, size=12, fill=FAINT)

    column = min(ROOM / len(trick.cards), 68)
    size = min(LARGE, column - 8)
    height, markup, words = round(size * TALL), [], []
    for place, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
        middle = round(MARGIN + column * (place + 0.5))
        left, wins, shown = middle - size / 2, seat == trick.winner, face(card, voice, jokers)
        if wins:
            box = f'x="{left - 4:g}" y="1" width="{size + 8:g}" height="{height + 8}"'
            markup.append(f'<rect {box} rx="8" fill="{GOLD}"/>')
        name = _player(trick, seat, voice)
        label, ink = clipped(name, 11, column - 2), GOLD if wins else CHALK
        markup.append(placed(shown, left, 5, size))
        markup.append(text(label, middle, height + 23, 11, fill=ink, anchor="middle"))
        words.append(f"{name}: {shown.words}")
    yield Strip(height + 32, "".join(markup), voice.listing(words))


def table_strips(
    seen: State | View, voice: Voice, hands: Sequence[Sequence[Card]] | None = None
) -> Iterator[Strip]:
    """`hands` are the cards to show of each seat, in place of those that are seen."""
    jokers = seen.rules.jokers
    yield paragraph(" · ".join(_terms(seen, voice)))
    if trick := seen.trick or next(reversed(seen.tricks), None):
        yield from trick_strips(trick, voice, jokers)
    for seat, size in enumerate(seen.hand_sizes):
        hand = _hand(seen, seat) if hands is None else hands[seat]
        notes = [_word(role, voice)] if (role := _role(seen, seat)) else []
        if seen.result and seen.result.resigned == seat:
            notes.append(_word("resigned", voice))
        if seen.points[seat]:
            notes.append(voice("pictures.napoleon.points", n=seen.points[seat]))
        if size and not hand:
            notes.append(voice("pictures.holds", n=size))
        cards = [face(card, voice, jokers) for card in hand]
        note, is_lit = " · ".join(notes), seat == seen.to_act
        yield holding(voice.seat(seat), cards, size - len(hand), note=note, is_lit=is_lit)
    if size := seen.rules.blind_size:
        has_discarded = seen._table.setup.has_discarded
        aside = seen.discards if has_discarded else seen.blind
        known = [face(card, voice, jokers) for card in aside]
        name = voice("pictures.napoleon.discards" if has_discarded else "pictures.napoleon.blind")
        yield holding(name, known, size - len(known), note=voice("pictures.cards", n=size))


def _hand(seen: State | View, seat: int) -> Sequence[Card]:
    if isinstance(seen, State):
        return seen.hands[seat]
    by, thrown_in = seen._table.stage.thrown_in or (None, NO_CARDS)
    return seen.hand if seat == seen.seat else cards_in(thrown_in) if seat == by else ()


def _terms(seen: State | View, voice: Voice) -> Iterator[str]:
    if seen.result and seen.result.napoleon is None and seen.result.rule != "napoleon.all_pass":
        yield _word("void", voice)
    elif seen.napoleon is not None:
        yield voice("pictures.napoleon.contract", n=seen.contract)
    elif seen.bid and seen.bidder is not None:
        yield voice("pictures.napoleon.bid", bid=write_bid(seen.bid), seat=seen.bidder)
    else:
        yield voice("pictures.napoleon.passed_out" if seen.is_over else "pictures.napoleon.no_bid")
    if seen.trump:
        yield voice("pictures.napoleon.trump", suit=_word(seen.trump, voice))
    if seen.called:
        yield voice.told(told(seen.rules, say("pictures.napoleon.called", card=seen.called)))


def _role(seen: State | View, seat: int) -> Role | None:
    if seat == seen.napoleon:
        return Role.NAPOLEON
    if seat == seen.adjutant:
        return Role.ADJUTANT
    if seen.adjutant is not None or seen.is_alone:
        return Role.ALLY
    return seen.role if isinstance(seen, View) and seat == seen.seat else None


def _player(trick: Trick, seat: int, voice: Voice) -> str:
    """Without a game there are no seats, only places in the trick, as `explain` has them."""
    by_place = any(message.key.endswith("_by_place") for message in trick._why)
    if by_place and seat not in voice._names:
        return voice("pictures.napoleon.place", n=seat + 1)
    return voice.seat(seat)


def _word(word: str, voice: Voice) -> str:
    return voice.word("napoleon", word)
