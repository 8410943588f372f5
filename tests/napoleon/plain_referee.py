"""A second Napoleon referee, written from the rules and sharing nothing with the engine.

Cards and actions are text. It is slow on purpose: an action is legal if it is in the list.
"""

from itertools import combinations

RANKS = "23456789TJQKA"
SUITS = ["C", "D", "H", "S"]
JOKERS = ["BJ", "LJ"]
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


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
        or (card in JOKERS and "joker" in rules.free_cards)
        or (card == mighty(rules, trump) and "mighty" in rules.free_cards)
    )


def suit_of(rules, card, called):
    return None if card in JOKERS or is_free_called(rules, card, called) else card[1]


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
        if suit_of(rules, card, called):
            ways = {f"play {card}": card[1]}
        elif (
            rules.joker_lead == "trump" and trump != "N" and not is_free_called(rules, card, called)
        ):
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
    free = [card for card in hand if is_free(rules, card, called, trump)]
    suited = [card for card in hand if card not in free and suit_of(rules, card, called) == asked]
    return suited + free if suited else hand


def follows_by_power(rules, hand, trump, called, asked):
    """What could follow if mighty had no suit, and the left jack were a trump."""
    free = [card for card in hand if is_free(rules, card, called, trump)]
    free += [mighty(rules, trump)] if "mighty" in rules.ranking else []
    left = "J" + SAME_COLOUR[trump] if trump != "N" and "left_jack" in rules.ranking else None
    suited = [
        card for card in hand if card not in free and (trump if card == left else card[1]) == asked
    ]
    return suited + free if suited else hand


def best_card(rules, cards, trump, called, asked, number):
    """The card that wins these, and the power or the kind of suit by which it does."""
    off = []
    if number == 1:
        off += rules.first_trick_off
    if number == hand_size(rules):
        off += rules.last_trick_off
    if number > hand_size(rules) - rules.weak_joker_tricks:
        off += ["joker", "led_joker"]
    working = [str(power) for power in rules.ranking if power not in off]

    holder = {
        "called": called,
        "mighty": mighty(rules, trump),
        "joker": "BJ" if "BJ" in cards else "LJ",
        "led_joker": cards[0] if cards[0] in JOKERS else None,
    }
    if trump != "N":
        holder["right_jack"] = "J" + trump
        holder["left_jack"] = "J" + SAME_COLOUR[trump]
    if "yoromeki" in working and mighty(rules, trump) in cards and "QH" in cards:
        holder["yoromeki"] = "KH" if rules.yoromeki_counter and "KH" in cards else "QH"
        holder["mighty"] = None
    one_suit = all(
        rules.same_two_with_joker if card in JOKERS else card[1] == asked for card in cards
    )
    if one_suit and (rules.same_two_in_trump or asked != trump):
        holder["same_two"] = "2" + asked
    for power in working:
        if holder.get(power) in cards:
            return holder[power], power

    for suit, why in [(None if "trump" in off else trump, "trump"), (asked, "asked")]:
        suited = [card for card in cards if suit and suit_of(rules, card, called) == suit]
        if suited:
            return max(suited, key=lambda card: RANKS.index(card[0])), why
    return cards[0], "suitless"


def is_won(rules, contract, points):
    if points == count_points(rules, pack(rules)):
        if rules.all_points == "lose":
            return False
        if rules.all_points == "lose_unless_bid":
            return contract == points
    return points >= contract


def role_scores(rules, bid, contract, points, alone):
    won = is_won(rules, contract, points)
    if rules.scoring == "win_loss":
        return {"napoleon": int(won), "adjutant": int(won), "ally": int(not won)}
    ally = -1 if won else 1
    if rules.scoring == "by_bid":
        ally *= max(1, bid - rules.min_bid + 1)
    if rules.scoring == "margin" and won:
        ally = -((100 if alone else 50) + 10 * (points - contract))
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
        self.winners = self.scores = self.points = None

    def legal(self):
        rules = self.rules
        if self.phase == "over":
            return []
        hand = self.hands[self.to_act]
        if self.phase == "auction":
            bids = [bid for bid in all_bids(rules) if not self.bid or beats(rules, bid, self.bid)]
            return ["pass"] + [f"bid {count}{suit}" for count, suit in bids]
        if self.phase == "trump":
            return [f"trump {suit}" for suit in SUITS]
        if self.phase == "call":
            own = [] if rules.may_call_own_card else hand + self.discards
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
        if not self.trick:
            return list(self.leads())
        cards = follows(rules, hand, self.trump, self.called, self.asked, self.wanted)
        return [f"play {card}" for card in cards]

    def leads(self):
        hand, by_napoleon = self.hands[self.to_act], self.to_act == self.napoleon
        number = len(self.tricks) + 1
        return leads(self.rules, hand, self.trump, self.called, number, self.gone, by_napoleon)

    def do(self, action):
        verb, *words = action.split()
        if verb == "pass":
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
        if len(self.passed) == rules.players:
            self.passed = []
            self.silent_rounds += 1
        if self.silent_rounds == rules.all_pass_rounds:
            if rules.all_pass == "forced":
                self.bid = read_bid(str(rules.forced_bid).split()[-1])
                self.bidder = self.first
                return self.crown()
            if rules.all_pass == "redeal" or self.blind_is_open:
                self.phase, self.to_act = "over", None
                self.winners, self.scores = [], [0] * rules.players
                return None
            self.blind_is_open, self.silent_rounds = True, 0
        step = 1 if rules.bid_direction == "clockwise" else -1
        self.to_act = (self.to_act + step) % rules.players
        while self.to_act in self.passed:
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
        if self.phase == "play":
            for seat in self.seats:
                if seat != self.napoleon and self.called in self.hands[seat]:
                    self.adjutant = seat
            if self.rules.opening_leader == "left":
                self.to_act = (self.napoleon + 1) % self.rules.players

    def play(self, card):
        self.hands[self.to_act].remove(card)
        self.gone.append(card)
        self.trick.append((self.to_act, card))
        self.to_act = (self.to_act + 1) % self.rules.players
        if len(self.trick) < self.rules.players:
            return
        cards, number = [card for _, card in self.trick], len(self.tricks) + 1
        best, why = best_card(self.rules, cards, self.trump, self.called, self.asked, number)
        self.to_act = self.trick[cards.index(best)][0]
        self.tricks.append({"winner": self.to_act, "cards": cards, "best": best, "why": why})
        self.trick = []
        if not self.hands[self.to_act]:
            self.finish()

    def finish(self):
        rules, side = self.rules, [self.napoleon, self.adjutant]
        cards = [
            card for trick in self.tricks if trick["winner"] in side for card in trick["cards"]
        ]
        if rules.discarded_points == "napoleon" or (
            rules.discarded_points == "first_trick" and self.tricks[0]["winner"] in side
        ):
            cards += self.discards
        self.points = count_points(rules, cards)
        won = is_won(rules, self.contract, self.points)
        by_role = role_scores(rules, self.bid[0], self.contract, self.points, self.adjutant is None)
        roles = {self.napoleon: "napoleon", self.adjutant: "adjutant"}
        self.scores = [by_role[roles.get(seat, "ally")] for seat in self.seats]
        self.winners = [seat for seat in self.seats if (seat in side) == won]
        self.phase, self.to_act = "over", None
