"""The entry point of Napoleon: rules, their presets, and questions without a whole game."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, Unpack, cast

from trickrules.core.checks import checked_seat, flag, whole
from trickrules.core.dealing import Seed, left_over, one_hand_each, shuffled
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import say
from trickrules.core.options import register_presets
from trickrules.core.ruling import Ruling, UndecidedError, cases_of
from trickrules.core.text import is_whole, quoted
from trickrules.napoleon import situations
from trickrules.napoleon.actions import Action, Bid, Order, Pass, Play, optional_suit
from trickrules.napoleon.cards import (
    Card,
    Cards,
    CardSet,
    CardTuple,
    Suit,
    as_cards,
    cards_in,
    mask_of,
    write_cards,
)
from trickrules.napoleon.draft import every_tap
from trickrules.napoleon.laws import scoring
from trickrules.napoleon.laws.scoring import Role, Settlement
from trickrules.napoleon.laws.special_cards import naming
from trickrules.napoleon.laws.tricks import Trick, resolve
from trickrules.napoleon.notation import as_bid, parse_action
from trickrules.napoleon.option_values import BuiltInPower, DiscardedPoints, Power
from trickrules.napoleon.options import Changes, Options
from trickrules.napoleon.power_cards import PowerCard, customary_place
from trickrules.napoleon.state import State


class Rules(Options, GameRules):
    """The rules of a Napoleon table. Each option is an attribute. `Rules()` is `napoleon-jp`."""

    if TYPE_CHECKING:

        def __init__(self, **options: Unpack[Changes]) -> None: ...
        def replace(self, /, **options: Unpack[Changes]) -> Self: ...  # type: ignore[override]

    @property
    def pack(self) -> CardTuple[Card]:
        """The cards in use, in order."""
        return CardTuple(self.compiled.pack)

    def with_power(
        self, power: PowerCard | Power | str, *, above: PowerCard | Power | str | None = None
    ) -> Self:
        """Return a copy with a power in `ranking`, just above another if one is named.

        Otherwise a built-in power or one of `POWER_CARDS` takes its customary place, and your own
        goes first.
        """
        new = self.power_named(power)
        ranking = [other for other in self.ranking if other != new]
        if above is not None:
            if (rival := self.power_named(above)) not in ranking:
                raise RulesError(say("napoleon.error.rival", power=new, rival=rival))
            place = ranking.index(rival)
        elif new in self.ranking:
            place = self.ranking.index(new)
        else:
            place = customary_place(new, ranking)
        return self.replace(ranking=[*ranking[:place], new, *ranking[place:]])

    def without_power(self, power: PowerCard | Power | str) -> Self:
        """Return a copy with a power taken out of `ranking`."""
        gone = self.power_named(power)
        return self.replace(ranking=[other for other in self.ranking if other != gone])

    @property
    def taps(self) -> tuple[str, ...]:
        """Every tap of a `Draft`, in a fixed order."""
        return every_tap(self)

    def deal(self, seed: Seed = None, *, first: int = 0) -> State:
        """Shuffle and deal, with `first` to bid. A seed always gives the same deal."""
        bits, size = shuffled(self.compiled.pack_bits, seed), self.cards_per_hand
        hands = [CardSet(sum(bits[at : at + size])) for at in range(0, self.players * size, size)]
        return State.from_deal(self, tuple(hands), checked_seat("first", first, self.players))

    def start(self, hands: Iterable[Cards], rest: Cards | None = None, *, first: int = 0) -> State:
        """Start from given hands. `rest` is the blind, and any card that is left out joins it."""
        dealt = [as_cards(hand) for hand in one_hand_each(hands, self.players)]
        blind = () if rest is None else as_cards(rest)
        undealt = left_over(self.compiled.pack, itertools.chain(*dealt, blind))
        for seat, hand in enumerate(dealt):
            if len(hand) != self.cards_per_hand:
                missing = undealt and say("napoleon.error.not_dealt", cards=write_cards(undealt))
                sizes = {"count": len(hand), "size": self.cards_per_hand, "missing": missing or ""}
                raise RulesError(say("napoleon.error.hand_size", seat=seat, **sizes))
        first = checked_seat("first", first, self.players)
        return State.from_deal(self, tuple(map(mask_of, dealt)), first)

    def parse_action(self, text: str) -> Action:
        """Read an action from a string such as `bid 13H` or `play BJ as S`."""
        return parse_action(text, naming(self))

    def resolve_trick(
        self,
        cards: Cards,
        *,
        trump: Suit | str,
        number: int | None = None,
        called: Card | str | None = None,
        asked: Suit | str | None = None,
        order: Order | str | None = None,
        napoleon: int | None = None,
    ) -> Trick:
        """Say who wins a trick, or is ahead in part of one. `winner` is a place in it, from 0.

        Args:
            cards: The cards in the order of play.
            trump: The trump suit, or `N`.
            number: Which trick it is, from 1. By default the second, as an ordinary one.
            called: The called card.
            asked: The suit that was named, if a card without a suit was led. It may be left out
                where every suit gives the same winner.
            order: The lead's `summon` or `demand`.
            napoleon: Napoleon's place in the trick, for a power of your own that asks.
        """
        special = situations.special_of(self, trump, called)
        [trick] = situations.in_pack(self, cards, names=special.naming)
        if not 0 < (count := len(trick)) <= self.players:
            raise RulesError(say("napoleon.error.trick_size", players=self.players, count=count))
        opening = situations.opening_of(special, number, napoleon=napoleon)
        answer = functools.partial(resolve, cards=trick, napoleon=opening.napoleon, in_game=False)
        return situations.whatever_was_asked(opening, trick, asked, order, answer)

    def judge_play(
        self,
        play: Play | Card | str,
        *,
        hand: Cards,
        trump: Suit | str,
        trick: Cards | None = None,
        number: int | None = None,
        called: Card | str | None = None,
        asked: Suit | str | None = None,
        order: Order | str | None = None,
        played: Cards | None = None,
        by_napoleon: bool = True,
        napoleon: int | None = None,
    ) -> Ruling:
        """Rule on a card, whether it follows or is led.

        Args:
            play: The card, or a lead such as `BJ as S` or `3H summon`.
            hand: The player's cards, with this one.
            trump: The trump suit, or `N`.
            trick: The cards already in the trick. Without any, this is a lead.
            number: Which trick it is, from 1. By default the second, as an ordinary one.
            called: The called card.
            asked: The suit that was named, if a card without a suit was led to `trick`.
            order: The `summon` or `demand` of the lead to `trick`.
            played: Cards gone in earlier tricks. Only jokers and the called card matter.
            by_napoleon: Whether the lead is Napoleon's. Only a demand depends on it.
            napoleon: Napoleon's place in the trick, for a ban of your own that asks.
        """
        special = situations.special_of(self, trump, called)
        held, cards, gone = situations.in_pack(self, hand, trick, played, names=special.naming)
        if (count := len(cards)) >= self.players:
            raise RulesError(say("napoleon.error.trick_full", count=count, players=self.players))
        if not cards and (asked or order):
            raise RulesError(say("napoleon.error.lead_extras"))
        leads = flag("by_napoleon", by_napoleon)
        opening = situations.opening_of(special, number, gone, leads, napoleon)
        answer = functools.partial(situations.judge_play, opening, play, mask_of(held), cards)
        if not cards:
            return answer(None)
        return situations.whatever_was_asked(opening, cards, asked, order, answer)

    def judge_bid(
        self, bid: Bid | Pass | str | int, *, after: str | Iterable[Bid | Pass | str | int] = ()
    ) -> Ruling:
        """Rule on a bid or a pass. `after` is the auction so far, such as `"pass 13D pass"`."""
        return situations.judge_bid(self, bid, after)

    def settle(
        self,
        *,
        bid: Bid | str | int,
        points: int | None = None,
        changed_trump: bool = False,
        discards: Cards | int | None = None,
        alone: bool = False,
        taken: int | None = None,
        won_first_trick: bool | None = None,
        trump: Suit | str | None = None,
        resigned: Role | str | None = None,
    ) -> Settlement:
        """Say who won a deal, and what each role scores.

        Args:
            bid: What Napoleon bid.
            points: All the point cards credited to his side, as in `Result.points`.
            changed_trump: Whether he changed trump.
            discards: His discards, or just the number of point cards among them.
            alone: Whether he had no adjutant.
            taken: Instead of `points`, those in his side's tricks. The rules add any discards.
            won_first_trick: Whether his side won the first trick, where the discards go to it.
            trump: The trump, for a `Scoring` that asks. Unless it was changed, the bid gives it.
            resigned: The role of a player who resigned. That side loses, whatever its points.
        """
        if is_whole(discards):
            most = min(self.blind_size, self.total_points)
            count = whole(say("napoleon.error.discarded_points"), discards, 0, most)
            discards = cards_in(self.compiled.point_mask)[:count]
        [discarded] = situations.in_pack(self, cast("Cards | None", discards))
        if (count := len(discarded)) > self.blind_size:
            raise RulesError(say("napoleon.error.discards", size=self.blind_size, count=count))
        may_change = self.trump_change_cost is not None and self.blind_size
        if flag("changed_trump", changed_trump) and not may_change:
            raise RulesError(say("napoleon.error.no_change"))
        count = as_bid(bid).count
        suit = optional_suit(trump) or (None if changed_trump else as_bid(bid).suit)
        is_forced = self.compiled.forced_bid and self.compiled.forced_bid.count == count
        if not (is_forced or self.min_bid <= count <= self.compiled.highest_bid):
            limits = {"least": self.min_bid, "most": self.compiled.highest_bid}
            raise RulesError(say("napoleon.error.bid_range", **limits, count=count))
        if resigned not in (None, *Role) or (alone and resigned == Role.ADJUTANT):
            raise RulesError(say("napoleon.error.resigned", value=quoted(resigned)))
        if won_first_trick is not None:
            flag("won_first_trick", won_first_trick)
        mask = mask_of(discarded)
        lost = (mask & self.compiled.point_mask).bit_count()

        def settled(won_first: bool | None) -> Settlement:
            total, discards_count = situations.credited(self, points, taken, lost, won_first)
            return scoring.settle(
                self,
                count,
                total,
                changed_trump=changed_trump,
                discarded=mask,
                discards_count=discards_count,
                alone=flag("alone", alone),
                trump=suit,
                conceded=None if resigned is None else resigned == Role.ALLY,
            )

        go_to_first = lost and self.discarded_points is DiscardedPoints.FIRST_TRICK
        if go_to_first and won_first_trick is None and taken is not None:
            cause = say("napoleon.error.first_trick_needed")
            cases = cases_of(settled, [True, False])
            raise UndecidedError(cause, needs="won_first_trick", cases=cases.items())
        return settled(won_first_trick)

    def power_named(self, power: PowerCard | Power | str) -> BuiltInPower | PowerCard | Power:
        # Internal: it checks a name as `ranking` does.
        ranking = self.settings.replaced({"ranking": [power]}).ranking
        # `replace` reads "none" as an empty list. The constructor refuses it as no power.
        return ranking[0] if ranking else Rules(ranking=cast("Any", [power])).ranking[0]


# Records name the presets, so none may ever change.
JAPANESE = Rules()
"""The preset `napoleon-jp`."""

TAIWANESE = Rules(
    jokers=2,
    point_ranks="AKQJ",
    min_bid=9,
    bid_suits=[],
    bid_direction="counterclockwise",
    call_timing="after_exchange",
    discards_shown="all",
    discarded_points="nobody",
    discarded_points_raise_contract=True,
    trump_change_cost=2,
    opening_leader="left",
    opening_lead_bans=["trump"],
    free_cards=["joker", "called"],
    joker_summons=["trump 3", "trump 5"],
    first_summon_trick=2,
    napoleon_may_demand=True,
    ranking=["called", "joker"],
)
"""The preset `napoleon-tw`."""

PRESETS = register_presets(
    "napoleon",
    {
        "napoleon-jp": JAPANESE,
        "napoleon-jp-common": JAPANESE.replace(
            min_bid=13,
            ranking=["yoromeki", "mighty", "right_jack", "left_jack", "same_two"],
            first_trick_off=["same_two"],
            discarded_points="first_trick",
            all_points="lose_unless_bid",
            scoring="flat",
        ),
        "napoleon-jp-joker": JAPANESE.replace(
            jokers=1,
            min_bid=12,
            all_pass_rounds=2,
            discarded_points="first_trick",
            ranking=["yoromeki", "mighty", "joker", "right_jack", "left_jack", "same_two"],
            first_trick_off=["same_two"],
            joker_summons=["3C"],
            summon_is_automatic=True,
            scoring="flat",
        ),
        "napoleon-tw": TAIWANESE,
        "napoleon-tw-bridge": TAIWANESE.replace(
            bid_suits=["C", "D", "H", "S", "N"],
            bid_direction="clockwise",
            blind_shown=True,
            discards_shown="none",
            discarded_points="allies",
            discarded_points_raise_contract=False,
            trump_change_cost=None,
            opening_lead_bans=[],
            joker_summons=["trump 2", "trump 3"],
            first_summon_trick=1,
            last_summon_trick=3,
            weak_joker_tricks=3,
            scoring="margin",
        ),
    },
)
"""Every Napoleon preset, by name."""
