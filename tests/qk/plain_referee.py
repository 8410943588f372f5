"""A second QK referee, written from the rules and sharing nothing with the engine.

A card is a letter, a hand is a list of letters and an action is its text.
"""

import hashlib
import itertools
import math
import re

FACES = "0A23456789TJQK"  # a card's value is its place here; only a joker can be 0
WITNESSES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41]


def pack(rules):
    cards = ["X"] * rules.jokers
    for value in range(1, 14):
        cards += [FACES[value]] * (4 if value % 2 else rules.even_copies)
    return cards * rules.packs


def is_prime(n):
    """Miller and Rabin's test, which these witnesses make exact up to 24 digits."""
    if n < 2 or any(n % witness == 0 for witness in WITNESSES):
        return n in WITNESSES
    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    return all(
        pow(witness, odd, n) == 1 or any(pow(witness, odd << i, n) == n - 1 for i in range(twos))
        for witness in WITNESSES
    )


def is_twin(n):
    return is_prime(n) and (is_prime(n - 2) or is_prime(n + 2))


def some_factor(n):
    """A factor of a composite, by trial or else by Pollard's rho."""
    for divisor in range(2, 1000):
        if n % divisor == 0:
            return divisor
    for shift in itertools.count(1):
        slow, fast, factor = 2, 2, 1
        while factor == 1:
            slow, fast = (slow**2 + shift) % n, ((fast**2 + shift) ** 2 + shift) % n
            factor = math.gcd(slow - fast, n)
        if factor != n:
            return factor
    return None


def is_semiprime(n):
    if not 4 <= n < 10**24 or is_prime(n):
        return False
    factor = some_factor(n)
    return is_prime(factor) and is_prime(n // factor)


def counts_as_prime(rules, n):
    if rules.primes == "semiprime":
        return is_semiprime(n)
    if rules.primes == "twin":
        return is_twin(n)
    if rules.primes == "quadruplet":
        steps = [0, 2, 6, 8]
        return any(all(is_prime(n - back + step) for step in steps) for back in steps)
    return is_prime(n)


def read(text):
    """A play's cards, and the digits of its number and of each row of each tower."""
    written, *declared = text.split("|X=")
    cards = re.findall(r"\w", written)
    row = written.split("=")[0]
    for face in declared:
        written = written.replace("X", face, 1)
    digits = re.sub("[ATJQK]", lambda face: str(FACES.index(face[0])), written)
    number, _, factors = digits.partition("=")
    towers = [tower.split("^") for tower in factors.split("*")] if factors else []
    return {
        "text": text,
        "cards": cards,
        "row": list(row),
        "declared": declared,
        "digits": number,
        "towers": towers,
    }


def product_is(towers, number):
    product = 1
    for tower in towers:
        value = int(tower[-1])
        for base in reversed(tower[:-1]):
            if value > number.bit_length():  # even 2 to that power is too large
                return False
            value = int(base) ** value
        product *= value
    return product == number


def holds(hand, cards):
    return all(cards.count(card) <= hand.count(card) for card in cards)


def judge_play(rules, text, hand, field, revolution, locked):
    """The verdict and the reason for it. `field` is the text of the play to beat, or None."""
    verdict, reason = judge_as_usual(rules, text, hand, field, revolution, locked)
    play = read(text)
    if rules.composites_only == "off" or play["towers"] or verdict == "illegal":
        return verdict, reason
    if len(hand) <= 3 and sorted(hand) == sorted(play["cards"]):
        return verdict, reason
    if rules.composites_only == "refuse":
        return "illegal", "no factors"
    return "foul", "forfeit" if verdict == "legal" else reason


def judge_as_usual(rules, text, hand, field, revolution, locked):
    play = read(text)
    cards, row, towers = play["cards"], play["row"], play["towers"]
    if not holds(hand, cards):
        return "illegal", "not held"
    if field and len(row) != len(read(field)["row"]):
        return "illegal", "size"

    if text == "X" or (text == "XX" and rules.joker_pair == "strongest"):
        if text == "X" and rules.lone_joker == "number":
            return "illegal", "undeclared"
        if len(row) > (rules.max_cards or 2):
            return "illegal", "too long"
        if hand == row and rules.joker_finish != "allowed":
            return str(rules.joker_finish), "joker finish"
        return "legal", "joker"
    if row == ["X"] and rules.lone_joker == "strongest":
        return "illegal", "lone joker"
    if row == ["X"] and rules.lone_joker == "strongest_unless_factored" and not towers:
        return "illegal", "lone joker"
    if row == ["X", "X"] and rules.joker_pair == "strongest":
        return "illegal", "joker pair"
    if len(play["declared"]) != cards.count("X"):
        return "illegal", "undeclared"
    if rules.max_cards is not None and len(row) > rules.max_cards:
        return "illegal", "too long"
    factor_rows = [digits for tower in towers for digits in tower]
    if any(digits[0] == "0" for digits in [play["digits"], *factor_rows]):
        return "illegal", "zero"
    is_trivial = "1" in factor_rows or len(factor_rows) == 1
    if is_trivial and rules.trivial_factors == "illegal":
        return "illegal", "factors"
    if any(tower[0] == "1" for tower in towers) or (towers and not rules.composites):
        return "illegal", "factors"
    number = int(play["digits"])
    if field:
        to_beat = int(read(field)["digits"])
        if not (number < to_beat if revolution else number > to_beat):
            return "illegal", "weak"

    if is_trivial:
        return "foul", "trivial"
    effects = {rules.cut_number: "cut", rules.revolution_number: "revolution"}
    only_composites = rules.composites_only != "off"
    if towers:
        if not all(counts_as_prime(rules, int(tower[0])) for tower in towers):
            return "foul", "base"
        if not product_is(towers, number):
            return "foul", "product"
        kind = effects.get(number, "composite") if only_composites else "composite"
    elif number in effects and not only_composites:
        kind = effects[number]
    elif counts_as_prime(rules, number):
        kind = "prime"
    else:
        return "foul", "not prime"
    if locked and not is_twin(number):
        return "foul", "lock"
    return "legal", kind


def penalty(rules, text):
    play = read(text)
    sizes = {"all_cards": len(play["cards"]), "number_cards": len(play["row"]), "one": 1}
    return sizes[rules.penalty]


def shuffled(cards, seed):
    """Each card gets eight bytes of SHAKE-256, and the least goes on top."""
    noise = hashlib.shake_256(b"str:" + seed.encode()).digest(8 * len(cards))
    return [card for _, card in sorted((noise[8 * i : 8 * i + 8], c) for i, c in enumerate(cards))]


class Table:
    """One game, changed in place by `do`."""

    def __init__(self, rules, hands, deck, first, key=""):
        self.rules, self.hands, self.deck, self.first = rules, hands, deck, first
        self.phase, self.to_act = "turn", first
        self.revolution, self.locked, self.has_drawn = rules.start_in_revolution, False, False
        self.pile, self.owner, self.passed = [], None, []
        self.offender, self.missing, self.to_discard = None, 0, []
        self.out, self.lost, self.places = [], [], None
        self.key, self.sweeps = key, 0
        self.idle_turns, self.turn_is_idle = 0, True

    def field(self):
        return self.pile[-1] if self.pile else None

    def still_in(self, start):
        """The seats that hold cards, in turn order from `start`."""
        seats = [(start + i) % self.rules.players for i in range(self.rules.players)]
        return [seat for seat in seats if seat not in self.out + self.lost]

    def discard_count(self):
        return min(self.missing, len(self.hands[self.to_act])) if self.phase == "discard" else 0

    def judge(self, action, seat=None):
        if self.phase != "over" and action == "stop":
            return "legal" if seat is None else "illegal", "stop"
        if self.phase != "over" and action == "resign":
            return "legal" if seat in [None, *self.still_in(0)] else "illegal", "resign"
        if seat not in [None, self.to_act]:
            return "illegal", "turn"
        if self.phase == "over" or action.startswith("discard") != (self.phase == "discard"):
            return "illegal", "phase"
        hand = self.hands[self.to_act]
        if self.phase == "discard":
            cards = list(action.removeprefix("discard "))
            fits = len(cards) == self.discard_count() and holds(hand, cards)
            return "legal" if fits else "illegal", "discard"
        if action == "pass":
            return "legal", "pass"
        if action == "draw":
            return "legal" if self.deck and not self.has_drawn else "illegal", "draw"
        return judge_play(self.rules, action, hand, self.field(), self.revolution, self.locked)

    def do(self, action, seat=None):
        verdict, kind = self.judge(action, seat)
        if kind == "stop":
            self.finish()
        elif kind in ["resign", "forfeit"]:
            self.resign(self.to_act if seat is None else seat)
        elif kind == "draw":
            self.has_drawn = True
            self.draw(1)
            if self.is_over_the_limit():
                self.resign(self.to_act)
        elif kind == "pass":
            self.count_as_pass()
        elif kind == "discard":
            cards = list(action.removeprefix("discard "))
            self.sweep(cards)
            self.give_up(cards)
            if self.phase != "over":
                self.next_discard()
        elif verdict == "foul":
            self.foul(penalty(self.rules, action))
        else:
            self.play(action, kind)

    def sweep(self, cards):
        if cards and self.rules.sweep != "in_order":
            if self.rules.sweep == "shuffled_with_deck":
                self.deck, cards = [], self.deck + cards
            cards = shuffled(cards, f"{self.key}:{self.sweeps}")
            self.sweeps += 1
        self.deck += cards

    def is_over_the_limit(self):
        return len(self.hands[self.to_act]) >= (self.rules.hand_limit or 1000)

    def lose(self, seat):
        self.lost.append(seat)
        self.idle_turns = 0
        if len(self.still_in(0)) == 1:
            self.finish()

    def resign(self, seat):
        self.lose(seat)
        if seat in self.to_discard:
            self.to_discard.remove(seat)
        if seat == self.to_act:
            self.turn_is_idle = False
            (self.next_discard if self.phase == "discard" else self.count_as_pass)()

    def draw(self, count):
        for card in self.deck[:count]:
            self.hands[self.to_act].append(card)
            self.turn_is_idle = False
        self.deck = self.deck[count:]

    def give_up(self, cards):
        self.turn_is_idle = False
        for card in cards:
            self.hands[self.to_act].remove(card)
        if not self.hands[self.to_act]:
            self.out.append(self.to_act)
            if not self.rules.play_for_places or len(self.still_in(0)) == 1:
                self.finish()

    def foul(self, count):
        self.offender, self.missing = self.to_act, max(0, count - len(self.deck))
        self.draw(count)
        if self.missing and self.rules.short_deck == "others_discard":
            self.to_discard = self.still_in(self.offender)[1:]
        if self.is_over_the_limit():
            self.lose(self.offender)
        if self.phase != "over":
            self.next_discard()

    def next_discard(self):
        if self.to_discard:
            self.phase, self.to_act = "discard", self.to_discard.pop(0)
        else:
            self.phase, self.to_act = "turn", self.offender
            self.count_as_pass()

    def count_as_pass(self):
        self.passed.append(self.to_act)
        if all(seat in self.passed for seat in self.still_in(0) if seat != self.owner):
            self.clear()
        self.new_turn(self.to_act + 1)

    def play(self, action, kind):
        seat, play = self.to_act, read(action)
        if self.rules.twin_lock and self.pile and kind != "joker" and not play["towers"]:
            number, under = int(play["digits"]), int(read(self.field())["digits"])
            if is_prime(number) and is_prime(under) and abs(number - under) == 2:
                self.locked = True
        self.sweep(play["cards"][len(play["row"]) :])
        self.pile.append(action)
        self.owner, self.passed = seat, []
        if kind == "revolution":
            self.revolution = not self.revolution
        if kind in ["cut", "joker"]:
            self.clear()
        self.give_up(play["cards"])
        if seat in self.out and self.rules.clear_on_going_out:
            self.clear()
        if self.phase != "over":
            self.new_turn(seat if kind in ["cut", "joker"] else seat + 1)

    def clear(self):
        self.sweep([card for text in self.pile for card in read(text)["row"]])
        self.pile, self.owner, self.locked = [], None, False

    def new_turn(self, start):
        self.idle_turns = self.idle_turns + 1 if self.turn_is_idle else 0
        self.to_act, self.has_drawn = self.still_in(start)[0], False
        self.turn_is_idle = not self.pile
        if self.rules.stalemate and self.idle_turns == 3 * len(self.still_in(0)):
            self.finish()

    def finish(self):
        rest = sorted(self.still_in(self.first), key=lambda seat: len(self.hands[seat]))
        self.phase, self.to_act, self.places = "over", None, self.out + rest + self.lost[::-1]
