"""A trick, and a table of Napoleon as a seat sees it or as it is."""

from __future__ import annotations

from collections.abc import Iterator

from trickrules.core.voice import Voice
from trickrules.napoleon import Role, State, Trick, View
from trickrules.napoleon.actions import write_bid
from trickrules.pictures.canvas import CHALK, FAINT, GOLD, MARGIN, ROOM, Strip, paragraph, text
from trickrules.pictures.faces import LARGE, TALL, face, holding, placed
from trickrules.pictures.lettering import clipped


def trick_strips(trick: Trick, voice: Voice) -> Iterator[Strip]:
    heading = voice("pictures.napoleon.trick", n=trick.number, suit=_word(trick.asked, voice))
    order = f" · {voice(f'pictures.napoleon.{trick.order}')}" if trick.order else ""
    yield paragraph(heading + order, size=12, fill=FAINT)

    column = min(ROOM / len(trick.cards), 68)
    size = min(LARGE, column - 8)
    height, markup, words = round(size * TALL), [], []
    for place, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
        middle = round(MARGIN + column * (place + 0.5))
        left, wins, shown = middle - size / 2, card is trick.card, face(card, voice)
        if wins:
            box = f'x="{left - 4:g}" y="1" width="{size + 8:g}" height="{height + 8}"'
            markup.append(f'<rect {box} rx="8" fill="{GOLD}"/>')
        name = _player(trick, seat, voice)
        label, ink = clipped(name, 11, column - 2), GOLD if wins else CHALK
        markup.append(placed(shown, left, 5, size))
        markup.append(text(label, middle, height + 23, 11, fill=ink, anchor="middle"))
        words.append(f"{name}: {shown.words}")
    yield Strip(height + 32, "".join(markup), voice.listing(words))


def table_strips(seen: State | View, voice: Voice) -> Iterator[Strip]:
    yield paragraph(" · ".join(_terms(seen, voice)))
    if trick := seen.trick or next(reversed(seen.tricks), None):
        yield from trick_strips(trick, voice)
    for seat, size in enumerate(seen.hand_sizes):
        if isinstance(seen, State):
            hand = seen.hands[seat]
        else:
            hand = seen.hand if seat == seen.seat else ()
        notes = [_word(role, voice)] if (role := _role(seen, seat)) else []
        if seen.points[seat]:
            notes.append(voice("pictures.napoleon.points", n=seen.points[seat]))
        if size and not hand:
            notes.append(voice("pictures.holds", n=size))
        cards = [face(card, voice) for card in hand]
        yield holding(
            voice.seat(seat), cards, 0, note=" · ".join(notes), is_lit=seat == seen.to_act
        )
    if size := seen.rules.blind_size:
        has_discarded = seen._table.setup.has_discarded
        known = [face(card, voice) for card in (seen.discards if has_discarded else seen.blind)]
        name = voice("pictures.napoleon.discards" if has_discarded else "pictures.napoleon.blind")
        yield holding(name, known, size - len(known), note=voice("pictures.cards", n=size))


def _terms(seen: State | View, voice: Voice) -> Iterator[str]:
    if seen.napoleon is not None:
        yield voice("pictures.napoleon.contract", n=seen.contract)
    elif seen.bid and seen.bidder is not None:
        yield voice("pictures.napoleon.bid", bid=write_bid(seen.bid), seat=seen.bidder)
    else:
        yield voice("pictures.napoleon.passed_out" if seen.is_over else "pictures.napoleon.no_bid")
    if seen.trump:
        yield voice("pictures.napoleon.trump", suit=_word(seen.trump, voice))
    if seen.called:
        yield voice("pictures.napoleon.called", card=str(seen.called))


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
