"""The entry point of QK: rules, their presets, and questions without a whole game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Self, Unpack

from trickrules.core.checks import checked_seat, flag, whole
from trickrules.core.dealing import Deal, Seed, left_over, one_hand_each, shuffle_key, shuffled
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import Message, say
from trickrules.core.options import register_presets
from trickrules.core.ruling import assuming
from trickrules.qk import search, starts
from trickrules.qk.actions import Action, Play
from trickrules.qk.cards import JOKER, Card, Cards, CardTuple, Row, as_ranks, as_row
from trickrules.qk.draft import TAPS
from trickrules.qk.laws import referee, spellings
from trickrules.qk.laws.ruling import ILLEGAL, Finding, Ruling, ruling_on
from trickrules.qk.notation import as_play, parse_action
from trickrules.qk.options import Changes, Options, Sweep
from trickrules.qk.public_state import Situation
from trickrules.qk.state import State


class Rules(Options, GameRules):
    """These are the rules of QK. Each option is an attribute, and `Rules()` is the preset `qk`.

    Examples:
        >>> qk.Rules().judge_play("23").is_legal, qk.Rules(primes="twin").judge_play("23").is_legal
        (True, False)
    """

    if TYPE_CHECKING:

        def __init__(self, **options: Unpack[Changes]) -> None: ...
        def replace(self, /, **options: Unpack[Changes]) -> Self: ...  # type: ignore[override]

    @property
    def pack(self) -> CardTuple[Card]:
        """The cards in use, in order."""
        return CardTuple(self.compiled.pack)

    @property
    def taps(self) -> tuple[str, ...]:
        """Every tap of a `Draft`, in a fixed order."""
        return TAPS

    def deal(self, seed: Seed = None, *, first: int = 0) -> State:
        """Shuffle and deal a new game, with `first` to lead. A seed always gives the same deal."""
        cards, size = tuple(shuffled(self.compiled.pack, seed)), self.hand_size
        hands = tuple(cards[seat * size : (seat + 1) * size] for seat in range(self.players))
        first = checked_seat("first", first, self.players)
        key = "" if self.sweep is Sweep.IN_ORDER else shuffle_key(seed)
        return State.from_deal(self, Deal(hands, cards[self.players * size :], first, key=key))

    def start(
        self,
        hands: Iterable[Cards],
        rest: Cards | None = None,
        *,
        first: int = 0,
        shuffles: Iterable[Cards] = (),
        key: str = "",
        field: Play | str | None = None,
        revolution: bool | None = None,
        locked: bool = False,
        fill_deck: bool = True,
    ) -> State:
        """Start a game from these hands, or from a position in the middle of a game.

        Args:
            hands: Each seat's cards. Hands may differ in size.
            rest: The deck from its top.
            first: The seat to act.
            shuffles: Where `sweep` shuffles, the order that each shuffle gives, top first.
            key: Decides each shuffle that the list lacks, or lists with other cards. Whoever
                knows it can work those out.
            field: The play to beat, just made by the seat before `first`. Only its number's cards
                lie there: any factor cards count among the other cards.
            revolution: Whether smaller is stronger. By default, as at the start of a game, or the
                other way if the field is a revolution.
            locked: Whether the twin lock is on.
            fill_deck: Whether the cards that are left over follow `rest`, in order. If not, they
                are out of play, and the deck is just `rest`, which may be empty.
        """
        rows = tuple(map(as_row, one_hand_each(hands, self.players)))
        starts.check_sizes(self, tuple(map(len, rows)))
        deck = () if rest is None else as_row(rest)
        top = _top(field)
        placed = [card for row in (*rows, deck, top.cards if top else ()) for card in row]
        aside = tuple(left_over(self.compiled.pack, placed))
        if flag("fill_deck", fill_deck):
            deck, aside = deck + aside, ()
        if revolution is None:
            revolution = self.start_in_revolution != bool(top and referee.flips(self, top))
        situation = Situation(top, flag("revolution", revolution), flag("locked", locked))
        position = starts.set_up(self, situation, aside)
        first = checked_seat("first", first, self.players)
        later = starts.read_shuffles(self, shuffles, key)
        deal = Deal(rows, deck, first, *later, starts.arguments(position))
        return State.from_deal(self, deal, position)

    def parse_action(self, text: str) -> Action:
        """Read an action from text such as `draw` or `KQ=2^5*4A`."""
        return parse_action(text)

    def judge_play(
        self,
        play: Play | str,
        *,
        field: Play | str | None = None,
        hand: Cards | None = None,
        revolution: bool | None = None,
        locked: bool = False,
        deck_size: int | None = None,
    ) -> Ruling:
        """Judge a play without a whole game.

        Args:
            play: The play, or its text.
            field: The play to beat. A cut has cleared it, so the play is then a lead.
            hand: The player's cards. By default the player holds the play, and more.
            revolution: Whether smaller is stronger. By default, as at the start of a game, or
                the other way if the field is the revolution.
            locked: Whether the twin lock is on. It counts only under `twin_lock`.
            deck_size: How many cards the deck has, for the shortfall of a penalty.
        """
        play = as_play(play)
        held = None if hand is None else as_ranks(hand)
        if deck_size is not None:
            whole("deck_size", deck_size, 0)
        if not self.jokers:
            self._in_pack(play.all_cards)
        top = None if field is None else _top(field)
        if top and top.cards in self.compiled.strongest_jokers and not (top.jokers or top.factors):
            case = "joker_on_joker" if play.cards == top.cards else "unbeaten"
            return ruling_on(self, Finding(ILLEGAL, "strongest_joker", case), play)
        situation, assumed = read_situation(self, top, revolution, locked)
        finding = referee.find(self, play, situation, held)
        ruling = ruling_on(self, finding, play, deck_size, len(held or ()))
        if finding.verdict is ILLEGAL:
            find = partial(referee.find, self, situation=situation, hand=held)
            ruling = spellings.offering(ruling, find)
        return assuming(ruling, *assumed) if assumed else ruling

    def plays(
        self,
        hand: Cards,
        *,
        field: Play | str | None = None,
        revolution: bool | None = None,
        locked: bool = False,
        size: int | None = None,
        kinds: str | Iterable[str] | None = None,
        prefix: Play | Cards | None = None,
        at_least: int | None = None,
        at_most: int | None = None,
        weakest_first: bool = False,
        known: Iterable[int] | None = None,
        limit: int | None = None,
        best_effort: bool = False,
    ) -> search.Search[Play]:
        """Find the legal plays of a hand, lazily, strongest first.

        Plays of all sizes and kinds come in one order, by their number, and the strongest joker
        is stronger than any. There is one play for each row of number cards, with its
        declarations, and each choice of factor cards. Above 2^64, a prime is a probable prime.

        Args:
            hand: The player's cards.
            field: The play to beat. A cut has cleared it, so the play is then a lead.
            revolution: Whether smaller is stronger. By default, as in `judge_play`.
            locked: Whether the twin lock is on. It counts only under `twin_lock`.
            size: How many cards the number has.
            kinds: Any of `prime`, `special` (the cut, the revolution and the strongest joker) and
                `composite`. By default, all three. A play with factor cards is a `composite`,
                whatever its effect.
            prefix: The cards that the number starts with. A joker among them stands for any
                value, unless it is declared, as in `X3|X=K`.
            at_least: The least number. The strongest joker has none, so it is left out.
            at_most: The greatest number. This too leaves out the strongest joker.
            weakest_first: Whether to turn the order round.
            known: The numbers that the player has by heart. A play's number must be one of them,
                specials aside; its bases need not. The referee is not affected.
            limit: The most steps between one play and the next. By default a million, which is
                a few seconds. With `best_effort` it is 100,000, for each size of composite.
            best_effort: Whether to skip what reaches the limit and go on, instead of raising an
                error. The result's `is_exact` then tells whether anything was skipped.

        Raises:
            SearchLimitError: While iterating, if the limit is reached without `best_effort`. The
                plays given until then are the true start of the list.
        """
        return search.plays(
            self,
            self._in_pack(as_row(hand)),
            read_situation(self, field, revolution, locked)[0],
            size=size,
            kinds=kinds,
            prefix=prefix,
            at_least=at_least,
            at_most=at_most,
            weakest_first=weakest_first,
            known=known,
            limit=limit,
            best_effort=best_effort,
        )

    def ways_out(
        self,
        hand: Cards,
        *,
        field: Play | str | None = None,
        revolution: bool | None = None,
        locked: bool = False,
        kinds: str | Iterable[str] | None = None,
        max_plays: int | None = None,
        max_size: int | None = None,
        known: Iterable[int] | None = None,
        limit: int | None = None,
        best_effort: bool = False,
    ) -> search.Search[tuple[Play, ...]]:
        """Find the ways to split a hand into legal plays, lazily, fewest plays first.

        Each split of the cards comes once, with the strongest play of each part. Its plays are
        legal in the order given if everyone else passes: the first answers the field and the lock,
        and each of the others leads. After a revolution among them, strength runs the other way.
        The last is the strongest joker only if `joker_finish` allows it.

        Args:
            hand: The player's cards.
            field: The play that the first must beat.
            revolution: Whether smaller is stronger. By default, as in `judge_play`.
            locked: Whether the twin lock is on. It counts only under `twin_lock`.
            kinds: The kinds of play to use, as in `plays`.
            max_plays: The most plays in a way out.
            max_size: The most cards in any play's number. Factor cards do not count.
            known: The numbers that the player has by heart, as in `plays`.
            limit: The most steps between one way out and the next. By default a million, which is
                a few seconds, or 300,000 with `best_effort`.
            best_effort: Whether to go on with easier searches at the limit, instead of raising an
                error: first without composites, then with short ones. The result's `is_exact` then
                tells whether anything was skipped.

        Raises:
            SearchLimitError: While iterating, if the limit is reached without `best_effort`.
        """
        return search.ways_out(
            self,
            self._in_pack(as_row(hand)),
            read_situation(self, field, revolution, locked)[0],
            kinds=kinds,
            max_plays=max_plays,
            max_size=max_size,
            known=known,
            limit=limit,
            best_effort=best_effort,
        )

    def fouls(
        self,
        hand: Cards,
        *,
        field: Play | str | None = None,
        revolution: bool | None = None,
        locked: bool = False,
        penalty: int | None = None,
        limit: int | None = None,
    ) -> Iterator[Play]:
        """Find deliberate fouls that beat the field: one for each penalty, smallest first.

        Fouls with the same penalty differ only in the cards that they show, so one stands for
        all. A penalty that is not given cannot be had. A forfeit has none, and is left out.

        Args:
            hand: The player's cards.
            field: The play to beat. A cut has cleared it, so the play is then a lead.
            revolution: Whether smaller is stronger. By default, as in `judge_play`.
            locked: Whether the twin lock is on. It counts only under `twin_lock`.
            penalty: The only penalty wanted, in cards.
            limit: The most steps for each penalty. By default a million.

        Raises:
            SearchLimitError: While iterating, if the limit is reached.
        """
        held = self._in_pack(as_row(hand))
        situation, _ = read_situation(self, field, revolution, locked)
        return search.fouls(self, held, situation, penalty=penalty, limit=limit)

    def _in_pack(self, cards: Row) -> Row:
        if not self.jokers and JOKER in cards:
            raise RulesError(say("qk.error.no_jokers"))
        return cards


_LEADS = {flipped: (Situation(None, flipped), ()) for flipped in (False, True)}


def read_situation(
    rules: Options, field: object, revolution: bool | None, locked: bool
) -> tuple[Situation, tuple[Message, ...]]:
    """Return what a play must answer, and what was assumed to get there."""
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
    may_flip = revolution is None and number == rules.revolution_number
    if top and may_flip and referee.flips(rules, top):
        flipped = not flipped
        key = "qk.assumed.revolution" if flipped else "qk.assumed.revolution_over"
        assumed += (say(key, top=str(number)),)
    return Situation(top, flipped, locked), assumed


def _top(field: object) -> Play | None:
    return None if field is None or (isinstance(field, str) and not field) else as_play(field)


# Records name these presets, so none may ever change.
STANDARD = Rules()
"""The preset `qk`."""

_ONLINE = Rules(short_deck="forgive")
_SAPPORO = Rules(sweep="shuffled")

PRESETS = register_presets(
    "qk",
    {
        "qk": STANDARD,
        "qk-online": _ONLINE,
        "qk-quadruplet": _ONLINE.replace(primes="quadruplet"),
        "qk-sapporo": _SAPPORO,
        "qk-sapporo-light": _SAPPORO.replace(
            hand_size=7, even_copies=3, max_cards=6, hand_limit=20
        ),
        "qk-composite": _ONLINE.replace(composites_only="forfeit", stalemate=False),
        "qk-semiprime": _ONLINE.replace(
            primes="semiprime",
            trivial_factors="foul",
            lone_joker="strongest_unless_factored",
            stalemate=False,
        ),
    },
)
"""Every QK preset, by name."""
