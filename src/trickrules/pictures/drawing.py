"""`svg`: which picture a thing gets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from trickrules import napoleon, qk
from trickrules.core.errors import NotationError
from trickrules.core.game import GameState
from trickrules.core.i18n import Names, Translator
from trickrules.core.svg import FAINT, LARGE, Strip, framed, paragraph, spread
from trickrules.core.text import quoted
from trickrules.napoleon import picture as napoleon_picture
from trickrules.napoleon.cards import LITTLE_JOKER
from trickrules.qk import picture as qk_picture

Table = napoleon.State | napoleon.View | qk.State | qk.View


def svg(thing: object, *, lang: str = "en", names: Names = None) -> str:
    """Draw a picture, as SVG text. A notebook shows it as a picture.

    Args:
        thing: A hand (a sequence of either game's cards, with `None` for one that is face down),
            a `napoleon.Trick`, a `qk.Play`, or a view of either game.
        lang: `en`, `ja` or `zh-Hant`.
        names: A name for each seat.

    Raises:
        NotationError: If the thing is none of these. A state is refused, since it holds secrets.
    """
    tr = Translator(lang, names)
    match thing:
        case napoleon.Trick():
            return napoleon_picture.trick_picture(thing, tr)
        case qk.Play():
            return framed(qk_picture.play_strips(thing, tr), tr.lang)
        case napoleon.View() | qk.View():
            return framed(thing.strips(tr), tr.lang)
    return framed([_hand(thing, tr)], tr.lang)


def table_strips(
    position: Table, tr: Translator, event: object = None, hands: Sequence[Any] | None = None
) -> Iterator[Strip]:
    """`hands` are the cards to show face up, if not those that `position` has."""
    if isinstance(position, napoleon.State | napoleon.View):
        return napoleon_picture.table_strips(position, tr, hands)
    return qk_picture.table_strips(position, tr, event, hands)


def _hand(cards: object, tr: Translator) -> Strip:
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
        return paragraph(tr("pictures.no_cards"), fill=FAINT, centred=True)
    # A joker is drawn as the big one only where there is known to be a little one.
    naming = getattr(cards, "naming", None)
    jokers = len(naming("joker")) if naming else 1 + (LITTLE_JOKER in cards)
    faces = [
        qk_picture.face(it) if isinstance(it, qk.Card) else napoleon_picture.face(it, tr, jokers)
        for it in cards
    ]
    return spread(faces, LARGE, centred=True)
