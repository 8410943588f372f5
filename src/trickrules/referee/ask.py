"""The form for each question, and its answer, which is the same as the command's."""

from __future__ import annotations

import functools
from contextlib import suppress
from typing import Any

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.i18n import SUIT_SIGNS, Translator, say
from trickrules.core.svg import FAINT, LARGE, framed, paragraph, spread
from trickrules.disputes.asking import Answer, ask
from trickrules.napoleon.picture import face, trick_cards
from trickrules.pictures import svg
from trickrules.referee.fields import SUITS, Data, Fields, Texts, entered


def answer(
    tr: Translator,
    *,
    rules: AnyRules,
    question: str,
    facts: Texts,
    compare: bool = False,
    is_finished: bool = True,
) -> Data:
    given = entered(facts, forms(rules, tr)[question])
    if question == "follow" and "trick" not in given and "play" in given:
        # The form has one place for a lead's suit and order, whoever leads.
        asked, order = given.pop("asked", ""), given.pop("order", "").replace("none", "")
        given["play"] = f"{given['play']} {asked and f'as {asked}'} {order}".strip()

    def decide() -> Answer:
        return ask(question, rules, given, lang=tr, detail="compare" if compare else "ruling")

    if not is_finished and "=" in given.get("play", "").partition("|")[0]:
        # Factors that are still being entered can be right already, but cannot yet be wrong.
        with suppress(TrickrulesError):
            is_finished = decide().verdict.status == "legal"
        if not is_finished:
            raise NotationError(say("referee.error.unfinished"))
    reply = decide()
    data = reply.as_data("..", store=lambda decision: None)
    data["pictures"] = [] if compare else _pictures(reply, rules, given, tr)
    if data["needs"] == "value":
        data["notes"].append(tr("referee.key.declaring"))
    return data | {"needs": "asked"} if data["needs"] == "suit" else data


def _pictures(reply: Answer, rules: AnyRules, given: Data, tr: Translator) -> list[str]:
    """Draw the question. A caption states only what the player gave."""
    captions = (tr(f"referee.field.{name}.label") for name in ("trick", "hand") if name in given)

    def draw(thing: Any) -> str:
        if isinstance(thing, qk.Play):
            return svg(thing, lang=tr.lang)
        if isinstance(thing, napoleon.Trick):
            trump = tr.word("napoleon", napoleon.Suit(given["trump"]))
            caption = tr("pictures.napoleon.trump", suit=trump)
            if "number" in given:
                caption += " · " + tr("referee.field.number.given", n=thing.number)
            cards = trick_cards(thing, tr, rules.jokers)
        else:
            caption = next(captions)
            cards = spread([face(card, tr, rules.jokers) for card in thing], LARGE, centred=True)
        return framed([paragraph(caption, size=12, fill=FAINT), cards], tr.lang)

    return list(map(draw, reply.shown))


def lead(tr: Translator, *, rules: napoleon.Rules, facts: Texts, may_drop: bool = False) -> Data:
    """Return the fields to show beside the led card: the suit that it names, and its order.

    After an edit (`may_drop`), an answer that the led card no longer allows is dropped.
    """
    tray = next((it for it in ("cards", "trick", "play") if facts.get(it, "").strip()), "")

    def allows(**said: Any) -> bool:
        try:
            trump, called = facts.get("trump", ""), facts.get("called") or None
            led = facts.get(tray, "").split()[:1]
            rules.resolve_trick(led, trump=trump, called=called, **said)
        except TrickrulesError:
            return False
        return True

    number = int(facts["number"]) if facts.get("number", "").isdecimal() else None
    suits = [suit for suit in SUITS if allows(asked=suit, number=number)]
    may_summon = allows(order="summon", number=rules.first_summon_trick)
    # Whether a summoner summoned is never assumed, so no answer is chosen at first.
    orders = ["none", "summon"] if may_summon and not rules.summon_is_automatic else [""]
    orders += ["demand"] * bool(tray and rules.napoleon_may_demand)
    make = Fields(tr)
    offers = [
        make("asked", "lead", choices=[(it, SUIT_SIGNS[it]) for it in suits if len(suits) > 1]),
        make.one_of("order", *orders),
    ]
    unoffered = [
        it["name"] for it in offers if facts.get(it["name"], "") not in ("", *dict(it["choices"]))
    ]
    return {
        "tray": tray,
        "fields": [
            it
            for it in offers
            if len(it["choices"]) > 1 or (it["name"] in unoffered and not may_drop)
        ],
        "dropped": unoffered if may_drop else [],
    }


def forms(rules: AnyRules, tr: Translator) -> dict[str, list[Data]]:
    if isinstance(rules, qk.Rules):
        return {"judge": _judge(rules, Fields(tr))}
    make = Fields(tr)
    suits = [(suit, f"{SUIT_SIGNS[suit]}\n{tr.word('napoleon', suit)}") for suit in SUITS]
    none = [("N", tr.word("napoleon", "N"))] * ("N" in rules.bid_suits)
    trump = make("trump", "choice", choices=suits + none, is_needed=True)
    of_trick = _trick_fields(rules, make, tr)
    return {
        "trick": [trump, make.keys("cards", maximum=rules.players, is_needed=True), *of_trick],
        "follow": [
            trump,
            make.keys("trick", maximum=rules.players - 1),
            make.keys("hand", is_needed=True),
            make.keys("play", source="hand", is_needed=True),
            *of_trick,
            make.keys("played", is_detail=True),
            make.one_of(
                "by_napoleon", "", "no", is_detail=True, is_idle=not rules.napoleon_may_demand
            ),
        ],
        "bid": [make.keys("after", "bids"), make.keys("bid", "bids", maximum=1, is_needed=True)],
        "score": [*deal_fields(rules, make), make.one_of("alone", "", "yes")],
    }


def deal_fields(rules: napoleon.Rules, make: Fields) -> list[Data]:
    """Return the fields for a finished deal, in a question or on the score pad."""
    least, has_blind = min(rules.min_bid, rules.total_points), rules.blind_size > 0
    count = functools.partial(make, kind="count", is_needed=True, start=least)
    return [
        count("bid", words="contract", minimum=1, maximum=rules.compiled.highest_bid),
        count("taken", minimum=0, maximum=rules.total_points),
        make(
            "discards", "count", minimum=0, maximum=rules.blind_size, start=1, is_idle=not has_blind
        ),
        make.one_of(
            "won_first_trick", "", "yes", "no", is_idle=rules.discarded_points != "first_trick"
        ),
        make.one_of(
            "changed_trump", "", "yes", is_idle=rules.trump_change_cost is None or not has_blind
        ),
    ]


def _trick_fields(rules: napoleon.Rules, make: Fields, tr: Translator) -> list[Data]:
    may_order = (rules.jokers and rules.joker_summons) or rules.napoleon_may_demand
    unset, last = [("", tr("referee.field.number.unset"))], rules.cards_per_hand
    return [
        make("number", "count", choices=unset, minimum=1, maximum=last, is_detail=True),
        make.keys("called", maximum=1, is_detail="called" not in rules.ranking),
        make("asked", "lead", is_idle=not rules.jokers and "called" not in rules.free_cards),
        make("order", "lead", is_idle=not may_order),
    ]


def _judge(rules: qk.Rules, make: Fields) -> list[Data]:
    return [
        make.keys("play", "play", words="number_play", is_needed=True),
        make.keys("field", "play"),
        make.one_of("revolution", "", "yes", "no", is_detail=True),
        make.keys("hand", "row", words="row", is_detail=True),
        make("deck_size", "count", choices=[("", "")], minimum=0, is_detail=True),
        make.one_of("locked", "", "yes", is_detail=True, is_idle=not rules.twin_lock),
    ]
