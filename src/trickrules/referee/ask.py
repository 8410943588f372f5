"""The form of each question, and its answer, which is the command's."""

from __future__ import annotations

import functools
from typing import Any

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.i18n import SUIT_SIGNS, Translator
from trickrules.core.svg import FAINT, LARGE, framed, paragraph, spread
from trickrules.disputes.asking import ask
from trickrules.napoleon.picture import face, trick_strips
from trickrules.pictures import svg
from trickrules.referee.fields import SUITS, Data, Fields, Texts, entered


def answer(
    tr: Translator, *, rules: AnyRules, question: str, facts: Texts, compare: bool = False
) -> Data:
    given = entered(facts, forms(rules, tr)[question])
    if question == "follow" and "trick" not in given and "play" in given:
        # The form has one place for a lead's suit and order, whoever leads.
        asked, order = given.pop("asked", ""), given.pop("order", "")
        given["play"] = f"{given['play']} {asked and f'as {asked}'} {order}".strip()
    captions = (tr(f"referee.field.{name}.label") for name in ("trick", "hand") if name in given)

    def draw(thing: Any) -> str:
        if isinstance(thing, napoleon.Trick):  # without its explanation, which the page has
            return framed(trick_strips(thing, tr, rules.jokers), tr.lang)
        if isinstance(thing, qk.Play):
            return svg(thing, lang=tr.lang)
        cards = spread([face(card, tr, rules.jokers) for card in thing], LARGE, centred=True)
        return framed([paragraph(next(captions), size=12, fill=FAINT), cards], tr.lang)

    reply = ask(question, rules, given, lang=tr.lang, detail="compare" if compare else "ruling")
    data = reply.as_data("..", store=lambda decision: None)
    data["pictures"] = [] if compare else list(map(draw, reply.shown))
    if data["needs"] == "value":
        data["notes"].append(tr("referee.key.declaring"))
    return data | {"needs": "asked"} if data["needs"] == "suit" else data


def forms(rules: AnyRules, tr: Translator) -> dict[str, list[Data]]:
    if isinstance(rules, qk.Rules):
        return {"judge": _judge(rules, Fields(tr))}
    make = Fields(tr)
    suits = [(suit, f"{SUIT_SIGNS[suit]}\n{tr.word('napoleon', suit)}") for suit in SUITS]
    none = [("N", tr.word("napoleon", "N"))] * ("N" in rules.bid_suits)
    trump = make("trump", "choice", choices=suits + none, is_needed=True)
    lead = _lead(rules, make, tr)
    return {
        "trick": [trump, make.keys("cards", maximum=rules.players, is_needed=True), *lead],
        "follow": [
            trump,
            make.keys("trick", maximum=rules.players - 1),
            make.keys("hand", is_needed=True),
            make.keys("play", maximum=1, is_needed=True),
            *lead,
            make.keys("played", is_detail=True),
            make.one_of(
                "by_napoleon", "", "no", is_detail=True, is_idle=not rules.napoleon_may_demand
            ),
        ],
        "bid": [make.keys("after", "bids"), make.keys("bid", "bids", maximum=1, is_needed=True)],
        "score": [*deal_fields(rules, make), make.one_of("alone", "", "yes")],
    }


def deal_fields(rules: napoleon.Rules, make: Fields) -> list[Data]:
    """What is told of a deal that is over, in a question or on the score pad."""
    least, has_blind = min(rules.min_bid, rules.total_points), rules.blind_size > 0
    count = functools.partial(make, kind="count", is_needed=True, start=least)
    return [
        count("bid", words="contract", minimum=1, maximum=rules.compiled.highest_bid),
        count("taken", minimum=0, maximum=rules.total_points),
        make.keys("discards", maximum=rules.blind_size, is_idle=not has_blind),
        make.one_of(
            "won_first_trick", "", "yes", "no", is_idle=rules.discarded_points != "first_trick"
        ),
        make.one_of(
            "changed_trump", "", "yes", is_idle=rules.trump_change_cost is None or not has_blind
        ),
    ]


def _lead(rules: napoleon.Rules, make: Fields, tr: Translator) -> list[Data]:
    suits = [("", tr("referee.field.asked.unset")), *((it, SUIT_SIGNS[it]) for it in SUITS)]
    may_order = {
        "summon": rules.jokers and rules.joker_summons,
        "demand": rules.napoleon_may_demand,
    }
    orders = [order for order, may in may_order.items() if may]
    has_suitless = rules.jokers or "called" in rules.free_cards
    tricks = [("", tr("referee.field.number.unset"))]
    return [
        make(
            "number",
            "count",
            choices=tricks,
            minimum=1,
            maximum=rules.cards_per_hand,
            is_detail=True,
        ),
        make.keys("called", maximum=1, is_detail="called" not in rules.ranking),
        make("asked", "choice", choices=suits, is_detail=True, is_idle=not has_suitless),
        make.one_of("order", "", *orders, is_detail=True, is_idle=not orders),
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
