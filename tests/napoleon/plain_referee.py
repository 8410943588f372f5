"""A second Napoleon referee, written from the rules and sharing nothing with the engine.

Cards and actions are text. It is slow on purpose: an action is legal if it is in the list.
"""

from itertools import combinations
from types import SimpleNamespace

RANKS = "23456789TJQKA"
SUITS = ["C", "D", "H", "S"]
JOKERS = ["BJ", "LJ"]
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
PAIRED = {"S": "H", "H": "S", "C": "D", "D": "C"}


def pack(rules):
    removed = [str(card) for card in rules.removed_cards]
    cards = [rank + suit for suit in SUITS for rank in RANKS]
    return [card for card in cards if card not in removed] + JOKERS[: rules.jokers]


def hand_size(rules):
    return rules.hand_size or (len(pack(rules)) - 2) // rules.players


def count_points(rules, cards):
    return len([card for card in cards if card not in JOKERS and card[0] in rules.point_ranks])


def all_bids(rules):
    highest = rules.max_bid or count_points(rules, pack(rules))
    suits = [str(suit) for suit in rules.bid_suits] or [""]
    return [(count, suit) for count in range(rules.min_bid, highest + 1) for suit in suits]


def beats(rules, bid, last):
    if bid[0] != last[0]:
        return bid[0] > last[0]
    if not rules.bid_suits or not rules.suit_breaks_ties:
        return False
    return rules.bid_suits.index(bid[1]) > rules.bid_suits.index(last[1])


def read_bid(text):
    return (int(text), "") if text.isdigit() else (int(text[:-1]), text[-1])


def is_free_called(rules, card, called):
    return card == called and "called" in rules.free_cards


def mighty(rules, trump):
    return str(rules.mighty_when_spades or "AS") if trump == "S" else "AS"


def is_free(rules, card, called, trump):
    return (
        is_free_called(rules, card, called)
        or (
            card in JOKERS
            and "joker" in rules.free_cards
            and not suit_of(rules, card, called, trump)
        )
        or (card == mighty(rules, trump) and "mighty" in rules.free_cards)
    )


def suit_of(rules, card, called, trump):
    if is_free_called(rules, card, called):
        return None
    if card in JOKERS:
        return trump if rules.joker_is_trump and trump != "N" else None
    return card[1]


def special_jacks(trump):
    return (
        {} if trump == "N" else {"right_jack": "J" + trump, "left_jack": "J" + SAME_COLOUR[trump]}
    )


def is_unforced(rules, card, trump):
    names = {"mighty": mighty(rules, trump), **special_jacks(trump)}
    return card in [names.get(name) for name in rules.unforced_cards]


def working_powers(rules, number):
    off = []
    if number == 1:
        off += rules.first_trick_off
    if number == hand_size(rules):
        off += rules.last_trick_off
    if number > hand_size(rules) - rules.weak_joker_tricks:
        off += ["joker", "led_joker"]
    return [str(power) for power in [*rules.ranking, "trump"] if str(power) not in map(str, off)]


def joker_asks(rules, number):
    is_strong = {"joker", "led_joker"} & set(working_powers(rules, number))
    return rules.joker_lead if is_strong else rules.weak_joker_lead or rules.joker_lead


def joker_summoned_by(rules, card, trump, number, gone):
    last = rules.last_summon_trick
    if number < rules.first_summon_trick or (last is not None and number > last):
        return None
    for joker, summoner in zip(JOKERS[: rules.jokers], map(str, rules.joker_summons), strict=False):
        if card == (summoner[-1] + trump if summoner.startswith("trump") else summoner):
            return None if joker in gone else joker
    return None


def leads(rules, hand, trump, called, number, gone, by_napoleon):
    """Each lead's text, with the suit that it asks for and the card that it forces out."""
    found, banned = {}, []
    bans = rules.opening_lead_bans if number == 1 else []
    for card in hand:
        asks = "named" if is_free_called(rules, card, called) else joker_asks(rules, number)
        if own_suit := suit_of(rules, card, called, trump):
            ways = {f"play {card}": own_suit}
        elif asks == "next_card":
            ways = {f"play {card}": None}
        elif asks == "trump" and trump != "N":
            ways = {f"play {card}": trump}
        else:
            ways = {f"play {card} as {suit}": suit for suit in SUITS}

        orders = {"": None}
        joker = joker_summoned_by(rules, card, trump, number, gone)
        if joker:
            word = "" if rules.summon_is_automatic else " summon"
            orders[word] = None if is_free_called(rules, joker, called) else joker
        may_demand = rules.napoleon_may_demand and by_napoleon and called not in [card, *gone]
        if may_demand and not (joker and rules.summon_is_automatic):
            orders[" demand"] = called

        for text, asked in ways.items():
            for word, wanted in orders.items():
                found[text + word] = (asked, wanted)
                if (
                    ("trump" in bans and asked == trump)
                    or ("spades" in bans and asked == "S")
                    or ("joker" in bans and card in JOKERS)
                    or ("called" in bans and card == called)
                ):
                    banned.append(text + word)
    return {text: found[text] for text in found if text not in banned} or found


def follows(rules, hand, trump, called, asked, wanted):
    if wanted in hand:
        return [wanted]
    if asked is None:
        return hand
    free = [card for card in hand if is_free(rules, card, called, trump)]
    suited = [
        card for card in hand if card not in free and suit_of(rules, card, called, trump) == asked
    ]
    return hand if all(is_unforced(rules, card, trump) for card in suited) else suited + free


def banned_follows(rules, cards, trump, called, asked):
    suits = [{"trump": trump, "spades": "S"}.get(ban, asked) for ban in rules.opening_follow_bans]
    return [
        card
        for card in cards
        if suit_of(rules, card, called, trump) in set(suits) - {asked, None}
        or (card in JOKERS and "joker" in rules.opening_follow_bans)
        or (card == called and "called" in rules.opening_follow_bans)
    ]


def follows_by_power(rules, hand, trump, called, asked):
    """What could follow if mighty had no suit, and the left jack were a trump."""
    free = [card for card in hand if is_free(rules, card, called, trump)]
    free += [mighty(rules, trump)] if "mighty" in rules.ranking else []
    left = "J" + SAME_COLOUR[trump] if trump != "N" and "left_jack" in rules.ranking else None
    suited = [
        card
        for card in hand
        if card not in free
        and (trump if card == left else suit_of(rules, card, called, trump)) == asked
    ]
    return hand if all(is_unforced(rules, card, trump) for card in suited) else suited + free


def card_named(rules, name, trump, called):
    roles = {"mighty": mighty(rules, trump), "called": called, **special_jacks(trump)}
    return name[-1] + trump if name.startswith("trump") else roles.get(name, name)


def power_card_in(rules, power, cards, trump, called):
    """The card that a power card has among these, if it has one."""

    def card(name):
        return card_named(rules, name, trump, called)

    if any(card(name) not in cards for name in power.beside):
        return None
    if any(card(name) in cards for name in power.unless):
        return None
    return None if power.led and cards[0] != card(power.card) else card(power.card)


def best_card(rules, cards, trump, called, asked, number):
    """The card that wins these, and the power or the kind of suit by which it does."""
    working, jacks = working_powers(rules, number), special_jacks(trump)
    holder = {
        "called": called,
        "mighty": mighty(rules, trump),
        "joker": "BJ" if "BJ" in cards else "LJ",
        "led_joker": cards[0] if cards[0] in JOKERS else None,
    }
    holder |= jacks
    prey = [jack for jack in jacks.values() if jack in cards]
    if len(prey) == 1 and mighty(rules, trump) not in cards:
        holder["kari_jack"] = "J" + PAIRED[prey[0][1]]
    if "yoromeki" in working and mighty(rules, trump) in cards and "QH" in cards:
        holder["yoromeki"] = "KH" if rules.yoromeki_counter and "KH" in cards else "QH"
        holder["mighty"] = None
    one_suit = all(
        rules.same_two_with_joker if card in JOKERS else card[1] == asked for card in cards
    )
    if asked and one_suit and (rules.same_two_in_trump or asked != trump):
        holder["same_two"] = "2" + asked
    for power in rules.ranking:
        if hasattr(power, "beside"):
            holder[power.name] = power_card_in(rules, power, cards, trump, called)
    for power in working:
        if holder.get(power) in cards:
            return holder[power], power

    def height(card):
        if card in JOKERS:
            return {"BJ": -2, "LJ": -3}[card]
        is_low = rules.plain_jacks_low and card[0] == "J" and card not in jacks.values()
        return -1 if is_low else RANKS.index(card[0])

    def strength(card):
        suit = suit_of(rules, card, called, trump)
        if suit is None and card != cards[0]:
            return (-1,)
        suit, rank = suit or asked, height(card) if suit else -4
        order = [str(it) for it in rules.suit_order] or [asked]
        place = order.index(suit) if suit in order else -1
        return (suit == trump and "trump" in working, place, rank)

    best = max(cards, key=strength)
    suit = suit_of(rules, best, called, trump)
    if suit is None:
        return best, "suitless"
    return best, "trump" if strength(best)[0] else "asked" if suit == asked else "suit order"


def is_won(rules, contract, points):
    if points == count_points(rules, pack(rules)):
        if rules.all_points == "lose":
            return False
        if rules.all_points == "lose_unless_bid":
            return contract == points
    return points >= contract


def score_list(rules, won, points):
    """Its name, under `table`."""
    if won and rules.scores_all_points and points == count_points(rules, pack(rules)):
        return "scores_all_points"
    return "scores_won" if won else "scores_lost"


def role_scores(rules, won, bid, contract, points, alone):
    if rules.scoring == "table":
        times = 2 if bid >= (rules.double_from_bid or 1000) else 1
        a, b, c, d, e = (times * n for n in getattr(rules, score_list(rules, won, points)))
        return {"napoleon": d, "ally": e} if alone else {"napoleon": a, "adjutant": b, "ally": c}
    if rules.scoring == "win_loss":
        return {"napoleon": int(won), "adjutant": int(won), "ally": int(not won)}
    ally = -1 if won else 1
    if rules.scoring == "by_bid":
        ally *= max(1, bid - rules.min_bid + 1)
    if rules.scoring == "margin" and won:
        ally = -((100 if alone else 50) + 10 * max(0, points - contract))
    if rules.scoring == "margin" and not won:
        ally = (10 if alone else 20) * max(1, contract - points)
    others = ally * (rules.players - 1) if alone else ally * (rules.players - 2) - ally
    return {"napoleon": -others, "adjutant": -ally, "ally": ally}


class Table:
    """One deal, changed in place by `do`."""

    def __init__(self, rules, hands, blind, first):
        self.rules, self.hands, self.blind, self.first = rules, hands, blind, first
        self.seats = list(range(rules.players))
        self.phase, self.to_act = "auction", first
        self.bid = self.bidder = self.napoleon = self.adjutant = None
        self.trump = self.called = self.contract = self.asked = self.wanted = None
        self.passed, self.silent_rounds, self.blind_is_open = [], 0, False
        self.changed_trump, self.discards, self.to_come = False, [], []
        self.trick, self.tricks, self.gone = [], [], []
        self.winners = self.scores = self.points = self.resigned = None
        self.spoken, self.face_down, self.dealt = [], [], [list(hand) for hand in hands]

    def higher_bids(self):
        return [
            it for it in all_bids(self.rules) if not self.bid or beats(self.rules, it, self.bid)
        ]

    def words(self, seat):
        rules = self.rules
        if seat != self.to_act and rules.bid_order == "turns":
            return []
        if seat in self.passed and rules.pass_is_final:
            return []
        words = [f"bid {count}{suit}" for count, suit in self.higher_bids()]
        must_bid = rules.first_must_bid and seat == self.first and not self.bid
        if seat != self.bidder and seat not in self.passed and not must_bid:
            words.insert(0, "pass")
        is_poor = (
            rules.misdeal is not None and count_points(rules, self.hands[seat]) <= rules.misdeal
        )
        return words + ["misdeal"] * (is_poor and seat not in self.spoken)

    def legal(self, seat=None):
        rules, seat = self.rules, self.to_act if seat is None else seat
        if self.phase == "auction":
            return self.words(seat)
        if self.phase == "over" or seat != self.to_act:
            return []
        hand = self.hands[seat]
        if self.phase == "trump":
            return [f"trump {suit}" for suit in SUITS]
        if self.phase == "call":
            own = [] if rules.may_call_own_card else hand + self.discards
            own += [] if rules.may_call_discard else self.discards
            return [f"call {card}" for card in pack(rules) if card not in own]
        if self.phase == "exchange":
            choices = list(combinations(sorted(hand), len(self.blind)))
            if rules.discarded_points == "forbidden":
                fewest = min(count_points(rules, cards) for cards in choices)
                choices = [cards for cards in choices if count_points(rules, cards) == fewest]
            actions = ["discard " + " ".join(cards) for cards in choices]
            if rules.trump_change_cost is not None and not self.changed_trump:
                suits = [*SUITS, "N"] if "N" in rules.bid_suits else SUITS
                actions += [f"trump {suit}" for suit in suits if suit != self.trump]
            return actions
        return self.plays(hand)

    def plays(self, hand):
        rules, talk = self.rules, (self.trump, self.called, self.asked)
        if self.trick:
            cards = follows(rules, hand, *talk, self.wanted)
            banned = [] if self.tricks else banned_follows(rules, cards, *talk)
            plays = [f"play {card}" for card in [it for it in cards if it not in banned] or cards]
        else:
            plays = list(self.leads())
        seen = SimpleNamespace(
            cards=[None if card in self.face_down else card for _, card in self.trick],
            seats=[seat for seat, _ in self.trick],
            to_act=self.to_act,
            trump=self.trump,
            asked=self.asked if self.trick else None,
            number=len(self.tricks) + 1,
            called=self.called,
            napoleon=self.napoleon,
        )
        for ban in rules.bans:
            plays = [it for it in plays if it.split()[1] not in ban.function(seen)] or plays
        return plays

    def leads(self):
        hand, by_napoleon = self.hands[self.to_act], self.to_act == self.napoleon
        number = len(self.tricks) + 1
        return leads(self.rules, hand, self.trump, self.called, number, self.gone, by_napoleon)

    def do(self, action, seat):
        verb, *words = action.split()
        self.to_act = seat
        self.spoken.append(seat)
        if verb == "resign":
            self.resign(seat)
        elif verb == "misdeal":
            self.void()
        elif verb == "pass":
            self.passed.append(self.to_act)
            self.go_on_bidding()
        elif verb == "bid":
            self.bid, self.bidder = read_bid(words[0]), self.to_act
            if not self.rules.pass_is_final:
                self.passed = []
            self.go_on_bidding()
        elif verb == "trump" and self.phase == "exchange":
            self.trump, self.changed_trump = words[0], True
            self.contract += self.rules.trump_change_cost
        elif verb == "trump":
            self.trump = words[0]
            self.next_phase()
        elif verb == "call":
            self.called = words[0]
            for other in self.seats:
                if other != self.napoleon and self.called in self.dealt[other]:
                    self.adjutant = other
            self.next_phase()
        elif verb == "discard":
            self.discards = words
            for card in words:
                self.hands[self.napoleon].remove(card)
            if self.rules.discarded_points_raise_contract:
                self.contract += count_points(self.rules, words)
            self.next_phase()
        else:
            if not self.trick:
                self.asked, self.wanted = self.leads()[action]
            self.play(words[0])

    def go_on_bidding(self):
        rules = self.rules
        if self.bid and all(seat in self.passed for seat in self.seats if seat != self.bidder):
            return self.crown()
        if self.bid and rules.top_bid_ends_auction and not self.higher_bids():
            return self.crown()
        if len(self.passed) == rules.players:
            self.to_act = None
            self.passed = []
            self.silent_rounds += 1
        if self.silent_rounds == rules.all_pass_rounds:
            with_ace = [seat for seat in self.seats if "AS" in self.hands[seat]]
            for seat in {"forced": [self.first], "mighty": with_ace}.get(rules.all_pass, []):
                self.bid, self.bidder = read_bid(str(rules.forced_bid).split()[-1]), seat
                return self.crown()
            if rules.all_pass != "open_blind" or self.blind_is_open:
                return self.void()
            self.blind_is_open, self.silent_rounds = True, 0
        step = 1 if rules.bid_direction == "clockwise" else -1
        self.to_act = self.first if self.to_act is None else (self.to_act + step) % rules.players
        while self.to_act in (*self.passed, self.bidder):
            self.to_act = (self.to_act + step) % rules.players
        return None

    def crown(self):
        self.napoleon = self.to_act = self.bidder
        self.contract, self.trump = self.bid[0], self.bid[1] or None
        middle = ["call", "exchange"] if self.blind else ["call"]
        if self.rules.call_timing == "after_exchange":
            middle.reverse()
        self.to_come = ([] if self.trump else ["trump"]) + middle + ["play"]
        self.next_phase()

    def next_phase(self):
        self.phase = self.to_come.pop(0)
        if self.phase == "exchange":
            self.hands[self.napoleon] += self.blind
        if self.phase == "play" and self.rules.opening_leader == "left":
            self.to_act = (self.napoleon + 1) % self.rules.players

    def play(self, card):
        self.hands[self.to_act].remove(card)
        self.gone.append(card)
        is_astray = self.trick and self.asked and card not in JOKERS and card[1] != self.asked
        if self.rules.off_suit_face_down and is_astray and card != self.wanted:
            self.face_down.append(card)
        self.asked = self.asked or suit_of(self.rules, card, self.called, self.trump)
        self.trick.append((self.to_act, card))
        self.to_act = (self.to_act + 1) % self.rules.players
        if len(self.trick) < self.rules.players:
            return
        cards, number = [card for _, card in self.trick], len(self.tricks) + 1
        best, why = best_card(self.rules, cards, self.trump, self.called, self.asked, number)
        self.to_act = self.trick[cards.index(best)][0]
        self.tricks.append({"winner": self.to_act, "cards": cards, "best": best, "why": why})
        self.trick, self.face_down = [], []
        if not self.hands[self.to_act] or self.stops():
            self.finish(self.credited(self.discards))

    def side(self):
        return [self.napoleon, self.adjutant]

    def credited(self, discards):
        rules, tricks, side = self.rules, self.tricks, self.side()
        cards = [card for trick in tricks if trick["winner"] in side for card in trick["cards"]]
        if rules.discarded_points == "napoleon" or (
            rules.discarded_points == "first_trick" and tricks and tricks[0]["winner"] in side
        ):
            cards += discards
        return count_points(rules, cards)

    def counted_discards(self):
        return [] if self.rules.discards_shown == "none" else self.discards

    def stops(self):
        rules, counted = self.rules, self.counted_discards()
        is_shown = self.called in counted and (
            rules.discards_shown == "all" or count_points(rules, [self.called])
        )
        is_out = self.called in self.gone or is_shown
        if rules.stop_when_decided == "never" or (
            rules.stop_when_decided == "public" and not is_out
        ):
            return False
        open_cards = [card for hand in self.hands for card in hand]
        open_cards += [card for card in self.discards if card not in counted]
        ends = set()
        for more in range(count_points(rules, open_cards) + 1):
            total = self.credited(counted) + more
            won = is_won(rules, self.contract, total)
            ends.add(score_list(rules, won, total) if rules.scoring == "table" else won)
        return len(ends) == 1

    def resign(self, seat):
        self.resigned, self.face_down = seat, []
        if self.called is None and seat != self.napoleon:
            return self.void()
        if seat in self.side():
            return self.finish(self.credited(self.discards), won=False)
        cards = [card for hand in self.hands for card in hand] + [card for _, card in self.trick]
        if self.rules.discarded_points == "first_trick" and not self.tricks:
            cards += self.discards
        cards += self.blind if "exchange" in self.to_come else []
        return self.finish(self.credited(self.discards) + count_points(self.rules, cards), won=True)

    def void(self):
        self.phase, self.to_act = "over", None
        self.winners, self.scores = [], [0] * self.rules.players

    def finish(self, points, won=None):
        rules, self.points, alone = self.rules, points, self.adjutant is None
        won = is_won(rules, self.contract, points) if won is None else won
        by_role = role_scores(rules, won, self.bid[0], self.contract, points, alone)
        roles = {self.napoleon: "napoleon", self.adjutant: "adjutant"}
        self.scores = [by_role[roles.get(seat, "ally")] for seat in self.seats]
        self.winners = [seat for seat in self.seats if (seat in self.side()) == won]
        self.phase, self.to_act = "over", None
