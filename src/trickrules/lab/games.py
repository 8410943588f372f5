"""One game of an experiment: where it starts, which bot sits where, and playing it."""

from __future__ import annotations

import functools
import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from itertools import chain, islice
from random import Random
from typing import Any

from attrs import evolve, field, frozen

from trickrules import napoleon
from trickrules.bots import Bot, ClubPlayer, Expert, Learner, Planner, heuristic
from trickrules.bots.napoleon.heuristic import discard
from trickrules.bots.napoleon.learner import PARTS
from trickrules.catalog import AnyRules
from trickrules.core.checks import checked_seat, did_you_mean, items, whole
from trickrules.core.dealing import left_over, seed_bytes, shuffled
from trickrules.core.errors import IllegalActionError, NotationError, RulesError, TrickrulesError
from trickrules.core.game import GameState, GameView
from trickrules.core.i18n import say
from trickrules.core.ruling import Ruling
from trickrules.core.text import quoted
from trickrules.napoleon import Action, Bid, Call, Card, NameTrump, Pass, Phase, State, Suit
from trickrules.napoleon.cards import as_cards
from trickrules.napoleon.notation import as_bid
from trickrules.qk.cards import as_row

MAX_STEPS = 2_000


@frozen(kw_only=True)
class Contract:
    """A contract that the bots are given. Napoleon chooses whatever is `None` or empty."""

    napoleon: int | None
    bid: Bid | None  # `None` if nobody became Napoleon
    trumps: tuple[Suit, ...] = ()  # the first, and then any change
    called: Card | None = None
    auction: tuple[tuple[int, Action], ...] = ()

    @classmethod
    def of(cls, game: Iterable[State]) -> Contract:
        """Read the contract from a deal's states, which are taken only up to the first lead."""
        states = []
        for last in game:
            states.append(last)
            if last.phase is Phase.PLAY:
                break
        bidding = sum(state.phase is Phase.AUCTION for state in states)
        return cls(
            napoleon=last.napoleon,
            bid=None if last.napoleon is None else last.bid,
            trumps=tuple(dict.fromkeys(state.trump for state in states if state.trump)),
            called=last.called,
            auction=last.actions[len(states[0].actions) :][:bidding],
        )

    def won(self, start: State) -> State:
        """Repeat the auction, or let the others pass if it is illegal. An illegal bid raises."""
        with suppress(IllegalActionError):
            state = start
            for seat, action in self.auction:
                state = state.apply(action, seat=seat)
            is_same = state.napoleon == self.napoleon and (not self.bid or state.bid == self.bid)
            if is_same and state.phase is not Phase.AUCTION:
                return state
        state, due = start, self.bid
        if due and self.trumps:
            due = Bid(due.count, self.trumps[0] if start.rules.bid_suits else None)
        while state.phase is Phase.AUCTION:
            if due and state.to_act == self.napoleon:
                state, due = state.apply(due), None
            else:
                # A seat that may not pass makes the lowest bid.
                choices = state.legal_actions()
                state = state.apply(Pass() if Pass() in choices else next(iter(choices)))
        return state

    def is_kept_by(self, state: State) -> bool:
        if self.bid is None or state.bid is None:
            return self.napoleon == state.napoleon
        has_trump = not self.trumps or state.trump == self.trumps[-1]
        return (state.napoleon, state.bid.count) == (self.napoleon, self.bid.count) and has_trump

    def dictated(self, state: State) -> Action | None:
        """Return Napoleon's next action, if it is part of the contract."""
        if state.phase is Phase.CALL and self.called:
            return Call(self.called)
        if state.phase is Phase.TRUMP and self.trumps:
            return NameTrump(self.trumps[0])
        if state.phase is Phase.EXCHANGE and self.trumps and state.trump != self.trumps[-1]:
            return NameTrump(self.trumps[-1])
        return None

    def held_to(self, before: State, after: Any) -> Any:
        """Replace a change of a given trump with the heuristic's discard."""
        if before.phase is Phase.EXCHANGE and self.trumps and after.trump != before.trump:
            return before.apply(discard(before.view(before.to_act)))
        return after


def _fixed(cards: Any) -> Any:
    return tuple(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else cards


def _by_seat(hands: Any) -> tuple[tuple[int, Any], ...]:
    if not isinstance(hands, Mapping):
        hands = dict(enumerate([hands] if isinstance(hands, str) else items("hands", hands)))
    return tuple((seat, _fixed(cards)) for seat, cards in hands.items() if cards is not None)


@frozen
class Start:
    """What every game of a run starts with. All other cards are dealt at random.

    Attributes:
        hands: Seat 0's cards as text; or cards for each seat, in a list or a dict by seat. A hand
            may be given in part.
        sizes: In QK, how many cards each seat is dealt, such as `[11, 9]` for a handicap.
        rest: Cards of the blind, or the top of the deck.
        bid: In Napoleon, a bid with which seat 0 wins the auction, such as `14S`.
        trump: The trump, after a bid that names none.
        call: The called card.
    """

    hands: tuple[tuple[int, Any], ...] = field(default=(), converter=_by_seat)
    sizes: Any = field(default=None, kw_only=True, converter=_fixed)
    rest: Any = field(default=None, kw_only=True, converter=_fixed)
    bid: napoleon.Bid | str | int | None = field(default=None, kw_only=True)
    trump: napoleon.Suit | str | None = field(default=None, kw_only=True)
    call: napoleon.Card | str | None = field(default=None, kw_only=True)

    def dealt(self, rules: AnyRules, seed: int) -> GameState:
        read: Any = as_cards if isinstance(rules, napoleon.Rules) else as_row
        usual = rules.deal(seed).dealt
        given = {checked_seat("hands", seat, rules.players): read(it) for seat, it in self.hands}
        rest = () if self.rest is None else read(self.rest)
        pack: Any = rules.pack
        others = iter(shuffled(left_over(pack, chain(rest, *given.values())), seed))
        sizes, hands = self._hand_sizes(rules) or list(map(len, usual.hands)), []
        for seat, size in enumerate(sizes):
            hand = given.get(seat, ())
            if len(hand) > size:
                raise RulesError(say("lab.error.long_hand", seat=seat, count=len(hand), size=size))
            hands.append((*hand, *islice(others, size - len(hand))))
        if len(rest) > (left := len(pack) - sum(sizes)):
            raise RulesError(say("lab.error.long_rest", count=len(rest), size=left))
        return rules.start(hands, (*rest, *others), **usual.later_arguments)

    def _hand_sizes(self, rules: AnyRules) -> list[int]:
        if self.sizes is None:
            return []
        if isinstance(rules, napoleon.Rules):
            raise RulesError(say("lab.error.even_hands"))
        sizes = [whole("sizes", it, 1) for it in items("hand sizes such as [11, 9]", self.sizes)]
        if len(sizes) != rules.players or sum(sizes) > len(rules.pack):
            raise RulesError(say("lab.error.sizes", players=rules.players, cards=len(rules.pack)))
        return sizes

    def fixed_contract(self, rules: AnyRules) -> Contract | None:
        if self.bid is None and self.trump is None and self.call is None:
            return None
        if self.bid is None or not isinstance(rules, napoleon.Rules):
            raise RulesError(say("lab.error.start_contract"))
        bid = as_bid(self.bid)
        trump = bid.suit if self.trump is None else napoleon.Suit(self.trump)
        if bid.suit not in (None, trump):
            raise RulesError(say("lab.error.two_trumps"))
        called = None if self.call is None else napoleon.Card(self.call)
        return Contract(napoleon=0, bid=bid, trumps=(trump,) if trump else (), called=called)


Starts = Start | GameState | GameView | None
"""A start as a caller may give it."""


def _opening(rules: AnyRules, start: Starts, seed: int) -> tuple[Any, Contract | None]:
    """Return the first state of a game, and any contract that goes with it."""
    if start is None:
        return rules.deal(seed), None
    if isinstance(start, Start):
        return start.dealt(rules, seed), start.fixed_contract(rules)
    if not isinstance(start, GameState | GameView) or start.rules.game != rules.game:
        raise NotationError(
            f"start must be a lab.Start, or a state or view of {rules.game}, not {quoted(start)}."
        )
    state = start.sample(Random(f"{seed:x} start")) if isinstance(start, GameView) else start
    _, deal, actions = state.replay_args()
    return state.replay(rules, deal, actions), None


Bots = Bot | Sequence[Bot] | Mapping[int, Bot] | Mapping[str, Bot] | None
"""Bots as a caller may give them."""

_ROLES = ("bidder", "napoleon", "adjutant", "ally")

PANELS: Mapping[str, Mapping[str, Bot]] = {
    "napoleon": {
        "learner": Learner(),
        "learner:1": Learner(boldness=1),
        "heuristic": heuristic,
        # Without Numba the expert would turn minutes into hours.
        **({"expert": Expert()} if find_spec("numba") else {}),
    },
    "qk": {
        "club": ClubPlayer(),
        "club:0.5": ClubPlayer(repertoire=0.5),
        "planner:3": Planner(max_size=3),
        "planner:4": Planner(),
    },
}
"""Bots of unlike styles, by their names in the command. The first is each game's default."""


def default_bot(rules: AnyRules) -> Bot:
    return next(iter(PANELS[rules.game].values()))


@frozen
class ByRole:
    """A bot that hands each turn to the bot for its role. Until it knows that, it is a bidder."""

    bidder: Bot
    napoleon: Bot
    adjutant: Bot
    ally: Bot

    def __call__(self, view: Any, rng: Random) -> Any:
        return self.bot_for(view)(view, rng)

    def bot_for(self, view: Any) -> Bot:
        bot: Bot = getattr(self, view.role or "bidder")
        return bot


def seated(bots: Bots, rules: AnyRules) -> tuple[Bot, ...]:
    players, default = rules.players, default_bot(rules)
    if bots is None or callable(bots):
        bots = [default if bots is None else bots] * players
    elif isinstance(bots, Mapping) and any(isinstance(key, str) for key in bots):
        bots = [_by_role(bots, rules)] * players
    elif isinstance(bots, Mapping):
        chosen = {checked_seat("A key of bots", seat, players): bot for seat, bot in bots.items()}
        bots = [chosen.get(seat, default) for seat in range(players)]
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise NotationError(
            "bots must be a bot, a list with one a seat, or a dict by seat or by role, "
            f"not {quoted(bots)}."
        )
    if len(bots) != players:
        raise RulesError(say("lab.error.bots", players=players, count=len(bots)))
    return tuple(_checked(bot, f"seat {seat}") for seat, bot in enumerate(bots))


def _by_role(bots: Mapping[Any, Bot], rules: AnyRules) -> ByRole:
    if not isinstance(rules, napoleon.Rules):
        raise RulesError(say("lab.error.no_roles"))
    for role in bots:
        if role not in _ROLES:
            hint = did_you_mean(str(role), _ROLES)
            raise NotationError(say("lab.error.no_role", name=quoted(role), hint=hint))
    return ByRole(*(_checked(bots.get(role, default_bot(rules)), role) for role in _ROLES))


def practice_part(seed: int) -> int:
    """Return the part of its practice that a learner relies on. It is not in step with seats."""
    return (seed + seed // PARTS) % PARTS


def _relying_on(part: int, bot: Bot) -> Bot:
    if isinstance(bot, ByRole):
        return evolve(bot, bidder=_relying_on(part, bot.bidder))
    return evolve(bot, part=part) if isinstance(bot, Learner) and bot.part is None else bot


def _checked(bot: Bot, place: str) -> Bot:
    if isinstance(bot, type) and bot.__module__.startswith("trickrules.bots"):
        raise NotationError(f"That is a class of bots. Make one: {bot.__name__}().")
    if not callable(bot):
        raise NotationError(
            f"The bot of {place} must be a function (view, rng), not {quoted(bot)}."
        )
    return bot


class BotError(TrickrulesError):
    """A bot raised an exception, or gave an action that is illegal or cannot be read.

    Attributes:
        seed: The game's seed, for `replay`.
        seat: The bot's seat.
        step: How many actions came before. `replay(..., max_steps=step)` stops at that moment.
        ruling: The ruling on an illegal action, or else `None`.
    """

    def __init__(
        self, message: str, *, seed: int, seat: int, step: int, ruling: Ruling | None = None
    ) -> None:
        super().__init__(message)
        self.seed = seed
        self.seat = seat
        self.step = step
        self.ruling = ruling

    def __reduce__(self) -> tuple[Callable[..., BotError], tuple[Any, ...]]:
        facts = {name: getattr(self, name) for name in ("seed", "seat", "step", "ruling")}
        return functools.partial(type(self), **facts), self.args


@frozen
class Setting:
    """Everything but the seed that decides a game."""

    rules: AnyRules
    bots: tuple[Bot, ...]
    rotates: bool = False  # whether the bots move on one seat with each seed
    start: Starts = None
    leader: Setting | None = None  # whose auction, trump and call are played

    def shift(self, seed: int) -> int:
        """Return how many seats to the left of its own each bot sits."""
        return seed % len(self.bots) if self.rotates else 0

    def depends_on_practice(self) -> bool:
        """Return whether a learner bids, so that each `practice_part` has luck of its own."""
        state, contract = _opening(self.rules, self.start, 0)
        learns = any(_relying_on(0, bot) != bot for bot in (self.leader or self).bots)
        return learns and contract is None and state.phase == "auction"

    def play(self, seed: int, max_steps: int) -> Any:
        """Play to the end or the step limit. Return `None` if the leader's contract is illegal."""
        game = _Game(self, seed, max_steps)
        if self.leader is None:
            return deque(game.states(), maxlen=1)[0]
        game.contract = Contract.of(_Game(self.leader, seed, max_steps).states())
        try:
            [last] = deque(game.states(), maxlen=1)
        except IllegalActionError:
            return None
        is_cut_short = last.phase not in ("play", "over")
        return last if is_cut_short or game.contract.is_kept_by(last) else None


class _Game:
    def __init__(self, setting: Setting, seed: int, max_steps: int) -> None:
        seats, shift = range(len(setting.bots)), setting.shift(seed)
        self.seed, self.max_steps = seed, max_steps
        self.start, self.contract = _opening(setting.rules, setting.start, seed)
        self.bots = [_relying_on(practice_part(seed), setting.bots[seat - shift]) for seat in seats]
        # Each seat has a stream for each stage, so that no draw changes the luck of any other.
        self.rngs = functools.cache(lambda *stage: Random(f"{seed:x} {stage}"))

    def states(self) -> Iterator[Any]:
        """Yield each state. Only what the contract asks for raises `IllegalActionError`."""
        state, contract = self.start, self.contract
        yield state
        if contract and state.phase == "auction":
            yield (state := contract.won(state))
        for step in range(self.max_steps):
            if state.is_over:
                return
            if contract is None:
                state = self._after_bot(state, step)
            elif action := contract.dictated(state):
                state = state.apply(action)
            else:
                state = contract.held_to(state, self._after_bot(state, step))
            yield state

    def _after_bot(self, state: Any, step: int) -> Any:
        seat = state.to_act
        rng = self.rngs(seat, str(state.phase), str(getattr(state, "trump", "")))
        try:
            action = self.bots[seat](state.view(seat), rng)
        except Exception as error:
            raise self._fault(state, step, f"raised {error!r}.") from error
        try:
            return state.apply(action)
        except IllegalActionError as error:
            deed = f"chose {str(action)!r}, which is illegal ({error.ruling.rule}). {error}"
            raise self._fault(state, step, deed, error.ruling) from None
        except NotationError as error:
            raise self._fault(state, step, f"gave no action. {error}") from None
        except Exception as error:  # from a user's own rule
            cause = f"In the game with seed {self.seed}, the rules raised {error!r}."
            raise RulesError(cause) from error

    def _fault(self, state: Any, step: int, deed: str, ruling: Ruling | None = None) -> BotError:
        seed, seat = self.seed, state.to_act
        bot = self.bots[seat]
        bot = bot.bot_for(state.view(seat)) if isinstance(bot, ByRole) else bot
        name = getattr(bot, "__name__", None) or quoted(bot)
        message = f"In the game with seed {seed}, at step {step}, seat {seat} ({name}) {deed}"
        return BotError(message, seed=seed, seat=seat, step=step, ruling=ruling)


def checked_rules(rules: object) -> AnyRules:
    if isinstance(rules, AnyRules):
        return rules
    raise RulesError(f"Expected rules, such as trickrules.preset('qk'), not {quoted(rules)}.")


def first_seed(seed: object) -> int:
    """Return the seed of a run's first game, so that runs with nearby seeds share no games.

    It has at most 15 digits, which is all that a spreadsheet keeps.
    """
    return int.from_bytes(hashlib.shake_256(b"run:" + seed_bytes(seed)).digest(6))
