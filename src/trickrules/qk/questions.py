"""Questions without a whole game: what a field that is merely named must have done."""

from trickrules.core.errors import RulesError
from trickrules.core.messages import Message, say
from trickrules.core.text import flag
from trickrules.core.undecided import assuming
from trickrules.qk.actions import Play
from trickrules.qk.book import referee, spellings
from trickrules.qk.book.field import Situation
from trickrules.qk.book.ruling import ILLEGAL, Finding, Ruling, ruling_on
from trickrules.qk.cards import Row
from trickrules.qk.notation import as_play
from trickrules.qk.options import Options

_LEADS = {flipped: (Situation(None, flipped), ()) for flipped in (False, True)}


def situation(
    rules: Options, field: object, revolution: bool | None, locked: bool
) -> tuple[Situation, tuple[Message, ...]]:
    """What a play must answer, and what was assumed to get there."""
    flipped = rules.start_in_revolution if revolution is None else revolution
    if type(flipped) is not bool:
        flipped = flag("revolution", flipped)
    if field is None and locked is False:
        return _LEADS[flipped]
    assumed: tuple[Message, ...] = ()
    if locked is not False and flag("locked", locked) and not rules.twin_lock:
        locked, assumed = False, (say("qk.assumed.no_lock"),)
    top = field if type(field) is Play else _top(field)
    number = top.number if top else None
    if top and number is None:
        raise RulesError(say("qk.error.field_joker", play=top))
    if top and number == rules.cut_number and referee.clears(rules, top):
        return Situation(None, flipped), (*assumed, say("qk.assumed.cleared", top=str(number)))
    if (
        top
        and number == rules.revolution_number
        and revolution is None
        and referee.flips(rules, top)
    ):
        flipped = not flipped
        key = "qk.assumed.revolution" if flipped else "qk.assumed.revolution_over"
        assumed += (say(key, top=str(number)),)
    return Situation(top, flipped, locked), assumed


def judge_play(
    rules: Options,
    play: Play,
    field: object,
    hand: Row | None,
    revolution: bool | None,
    locked: bool,
    deck_size: int | None,
) -> Ruling:
    top = field if field is None or type(field) is Play else _top(field)
    if top and top.cards in rules._strongest_jokers and not (top.jokers or top.factors):
        case = "joker_on_joker" if play.cards == top.cards else "unbeaten"
        return ruling_on(rules, Finding(ILLEGAL, "strongest_joker", case), play)
    table, assumed = situation(rules, top, revolution, locked)
    finding = referee.find(rules, play, table, hand)
    ruling = ruling_on(rules, finding, play, deck_size, len(hand or ()))
    if finding.verdict is ILLEGAL:
        ruling = spellings.offering(ruling, lambda other: referee.find(rules, other, table, hand))
    return assuming(ruling, *assumed) if assumed else ruling


def _top(field: object) -> Play | None:
    return None if field is None or (isinstance(field, str) and not field) else as_play(field)
