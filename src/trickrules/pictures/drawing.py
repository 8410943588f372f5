"""`svg`: which picture a thing gets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from trickrules import napoleon, qk
from trickrules.core.errors import NotationError
from trickrules.core.game import GameState
from trickrules.core.messages import Names
from trickrules.core.text import quoted
from trickrules.core.voice import Voice
from trickrules.pictures import napoleon_table, qk_table
from trickrules.pictures.canvas import FAINT, GOLD, Strip, framed, paragraph
from trickrules.pictures.faces import LARGE, face, spread

Table = napoleon.State | napoleon.View | qk.State | qk.View


def svg(thing: object, *, lang: str = "en", names: Names = None) -> str:
    """A picture, as SVG text. A notebook shows it as a picture.

    Args:
        thing: A hand (a sequence of either game's cards, with `None` for one that is face down),
            a `napoleon.Trick`, a `qk.Play`, or a view of either game.
        lang: `en`, `ja` or `zh-Hant`.
        names: A name for each seat.

    Raises:
        NotationError: If the thing is none of these. A state is refused, since it holds secrets.
    """
    voice = Voice(lang, names)
    match thing:
        case napoleon.Trick():
            strips = [*napoleon_table.trick_strips(thing, voice)]
            strips.append(paragraph(thing.explain(lang, names=names)))
        case qk.Play():
            strips = [*qk_table.play_strips(thing, voice)]
        case napoleon.View() | qk.View():
            strips = [*table_strips(thing, voice)]
            if thing.result:
                strips.append(paragraph(thing.result.explain(lang, names=names), fill=GOLD))
        case _:
            strips = [_hand(thing, voice)]
    return framed(strips, voice.lang)


def table_strips(
    seen: Table,
    voice: Voice,
    event: object = None,
    hands: Sequence[Any] | None = None,
) -> Iterator[Strip]:
    """`hands` are the cards to show face up, if not those that `seen` has."""
    if isinstance(seen, napoleon.State | napoleon.View):
        return napoleon_table.table_strips(seen, voice, hands)
    return qk_table.table_strips(seen, voice, event, hands)


def _hand(cards: object, voice: Voice) -> Strip:
    if isinstance(cards, GameState):
        raise NotationError("A state holds every secret. Draw a view of it: state.view(seat).")
    if isinstance(cards, str | bytes) or not isinstance(cards, Sequence):
        raise NotationError(
            f"Cannot draw {quoted(cards)}. Give a list of napoleon.Card or of qk.Card, "
            "a napoleon.Trick, a qk.Play or a view."
        )
    for card in cards:
        if not isinstance(card, napoleon.Card | qk.Card | None):
            raise NotationError(
                f"Cannot draw {quoted(card)} in a hand: it is not a napoleon.Card or a qk.Card."
            )
    if len({type(card) for card in cards if card is not None}) > 1:
        raise NotationError("Cannot draw a hand that mixes cards of Napoleon and of QK.")
    if not cards:
        return paragraph(voice("pictures.no_cards"), fill=FAINT, centred=True)
    return spread([face(card, voice) for card in cards], LARGE, centred=True)
