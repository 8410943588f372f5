"""Worked examples, drawn and ruled by the library.

`rules=` names a preset other than the page's, `change=` alters it, and `expect=` is the answer
that the page's prose relies on. Other keywords go to the library's question.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from questions import after_calling_the_blind, ask, check, outcome, rules_of
from site_page import Page, data, inert, table

import trickrules
from trickrules import napoleon, qk
from trickrules.napoleon.cards import name_joker
from trickrules.napoleon.notation import as_bid
from trickrules.pictures import svg

_MOST_CHANGES = 4


def hand(page: Page, cards: str, caption: str) -> str:
    card: Any = qk.Card if page.preset == "qk" else napoleon.Card
    return _figure([_drawn(page, [card(text) for text in cards.split()])], [inert(caption)])


def trick(page: Page, cards: str, *, expect: str, **given: str) -> str:
    [answer], setting = _answers(page, "trick", [cards], expect, given)
    return _figure([_drawn(page, answer)], [setting])


def follow(page: Page, *plays: str, expect: str, **given: str) -> str:
    answers, setting = _answers(page, "follow", plays, expect, given)
    jokers = trickrules.preset(given.get("rules", page.preset)).jokers
    messages = (napoleon.JAPANESE.parse_action(play).as_message() for play in plays)
    tried = [page.tr.render(name_joker(message, jokers)) for message in messages]
    return _figure(_table_and_hand(page, given), [setting, *_verdicts(page, tried, answers)])


def bid(page: Page, *bids: str, expect: str, **given: str) -> str:
    answers, setting = _answers(page, "bid", bids, expect, given)
    tried = [as_bid(each).explain(page.lang) for each in bids]
    return _figure([], [setting, *_verdicts(page, tried, answers)])


def score(page: Page, bid: str, *, expect: str, **given: str) -> str:
    [answer], _ = _answers(page, "score", [bid], expect, given)
    setting = _setting(page, {"bid": bid, **given})
    return _figure([], [setting, inert(answer.explain(page.lang))])


def play(page: Page, *plays: str, expect: str, **given: str) -> str:
    """The first of the plays is drawn."""
    answers, setting = _answers(page, "play", plays, expect, given)
    picture = _drawn(page, answers[0].play)
    return _figure([picture], [setting, *_verdicts(page, [""] * len(plays), answers)])


def game(page: Page, name: str) -> str:
    """A game of games.toml, as its first seat sees it."""
    told = data("games")[name]
    state = rules_of(name).start(told["hands"], told["rest"])
    names, lang = page.say("names").split(), page.lang
    pictures = [inert(page.say("dealt", name=names[0])), _drawn(page, state.hands[0])]
    items = []
    for moves in told["stages"]:
        said = []
        for move in moves.split(", "):
            ruling, before = state.judge(move), len(state.view(0).events)
            state = state.apply(move)
            news = [event.explain(lang, names=names) for event in state.view(0).events[before:]]
            if isinstance(ruling, qk.Ruling) and ruling.play:
                news.insert(1, ruling.explain(lang))
            said += news
        items.append(f"{len(items) + 1}. {inert(page.tr('core.between_sentences').join(said))}")
    caption = page.say("afterwards", name=names[0])
    end = page.picture(svg(state.view(0), lang=lang, names=names), name, caption)
    return _figure(pictures, ["\n".join(items), caption, end])


def compare(
    page: Page, kind: str, subject: str = "", *, expect: str, turn: str = "", **given: str
) -> str:
    """One question under every preset, and the changes to the preset `turn` that would turn it."""
    presets: Any = qk.PRESETS if kind == "play" else napoleon.PRESETS
    rows: dict[str, list[str]] = {}
    outcomes = []
    for name, rules in presets.items():
        said, words = _answer_under(page, rules, kind, subject, given)
        outcomes.append(said)
        rows.setdefault(words, []).append(name)
    check(outcomes, expect)

    def label(name: str) -> str:
        """Name a preset for players, who know no ids. The English pages are for programmers too."""
        title = page.tr(f"{presets[name].game}.preset.{name}.title")
        return f"`{name}`" if page.lang == "en" else inert(title)

    own_game = page.tr("disputes.own_game")  # its answer comes first
    ordered = sorted(rows.items(), key=lambda row: not any(own_game in it for it in row[1]))
    between = " " if page.lang == "en" else "<br>"
    cells = [[between.join(map(label, names)), words] for words, names in ordered]
    parts = [
        _scene(page, kind, subject, given),
        table([page.say("preset"), page.say("answer")], cells, "answers"),
    ]
    if turn:
        changes = trickrules.what_would_change(
            lambda rules: ask(rules, kind, subject, given), presets[turn]
        )
        changes = tuple(change for change in changes if not change.is_far_fetched)
        if not changes:
            raise ValueError(f"No change to {turn} turns the answer.")
        parts.append(page.say("changes", preset=f"`{turn}`"))
        parts.append("\n".join(f"- {inert(each.explain(page.lang))}" for each in changes[:_MOST_CHANGES]))
    return "\n\n".join(parts)


def _answer_under(
    page: Page, rules: Any, kind: str, subject: str, given: dict[str, str]
) -> tuple[str, str]:
    """The outcome, and the answer in words with a link to its rule."""
    if kind == "blind":
        state = after_calling_the_blind(rules)
        said = "alone_openly" if state.view(None).is_alone else "alone_secretly"
        said = said if state.is_alone else "not_alone"
        return said, f"{page.say(said)} {_rule_link(page, rules, 'napoleon.call')}"
    try:
        answer = ask(rules, kind, subject, given)
    except trickrules.RulesError as error:
        return "none", f"{page.say('cannot_arise')} {inert(error.explain(page.lang))}"
    said = outcome(answer)
    lead = page.say("winner", card=page.tr.card(said)) if kind == "trick" else page.say(said)
    words = f'<b class="{said}">{lead}</b> {inert(answer.explain(page.lang))}'
    return said, f"{words} {_rule_link(page, rules, answer.rule)}"


def _rule_link(page: Page, rules: Any, rule: str) -> str:
    book = "-".join(rules.settings.nearest_preset[0].split("-")[: 1 if rules.game == "qk" else 2])
    lang = page.lang if (Path(__file__).parents[1] / page.lang / f"{book}.md").exists() else "en"
    return f"[{page.say('rule')}]({page.link(f'{lang}/{book}.md', rule)})"


def _scene(page: Page, kind: str, subject: str, given: dict[str, str]) -> str:
    match kind:
        case "trick":
            pictures = _table_and_hand(page, {"trick": subject})
        case "follow":
            pictures = _table_and_hand(page, given)
        case "play":
            pictures = [_drawn(page, qk.STANDARD.parse_action(subject))]
        case _:
            return ""
    return _figure(pictures, [_setting(page, given)])


def _answers(
    page: Page, kind: str, subjects: Iterable[str], expect: str, given: dict[str, str]
) -> tuple[list[Any], str]:
    facts = dict(given)
    rules = rules_of(facts.pop("rules", page.preset), facts.pop("change", ""))
    answers = [ask(rules, kind, subject, facts) for subject in subjects]
    check([outcome(answer) for answer in answers], expect)
    return answers, _setting(page, given)


def _setting(page: Page, given: dict[str, str]) -> str:
    """All that the question takes as given, but for the cards that are drawn."""
    tr, said = page.tr, []
    for name, value in given.items():
        if name == "change":
            preset = given.get("rules", page.preset)
            rules = rules_of(preset, value)
            for option in rules.diff(rules_of(preset)):
                label = tr(f"{rules.game}.option.{option}.label")
                said.append(page.say("change", label=label, value=rules.settings.label(option, tr)))
        elif name in ("trump", "asked"):
            said.append(page.say(name, value=tr.word("napoleon", value)))
        elif name in ("called", "discards"):
            said.append(page.say(name, value=tr.listing(map(tr.card, value.split()))))
        elif name in ("bid", "after"):
            said.append(page.say(name, value=tr("napoleon.value.bid", bid=value)))
        elif name == "order":
            said.append(page.say(value))
        elif name != "trick" and (name != "hand" or "trump" not in given):
            said.append(page.say(f"given_{name}", value=value))
    return inert(tr("core.between_sentences").join(said)) if said else ""


def _table_and_hand(page: Page, given: dict[str, str]) -> list[str]:
    pictures = []
    for name in "trick", "hand":
        if name in given:
            cards = [napoleon.Card(text) for text in given[name].split()]
            pictures += [inert(page.say(name)), _drawn(page, cards)]
    return pictures


def _verdicts(page: Page, tried: list[str], rulings: list[Any]) -> Iterator[str]:
    for action, ruling in zip(tried, rulings, strict=True):
        verdict = f'<b class="{ruling.verdict}">{page.say(ruling.verdict)}</b>'
        yield f"{inert(action)} {verdict} {inert(ruling.explain(page.lang))}".strip()


def _drawn(page: Page, thing: Any) -> str:
    """Cards, a trick or a QK play."""
    is_play, cards = isinstance(thing, qk.Play), getattr(thing, "cards", thing)
    text = str(thing) if is_play else " ".join(map(str, cards))
    picture = svg(thing, lang=page.lang)
    # The same cards can be won for other reasons, which a trick's picture tells.
    reasons = thing.explain() if isinstance(thing, napoleon.Trick) else ""
    return page.picture(picture, text, text, reasons)


def _figure(pictures: list[str], words: list[str]) -> str:
    parts = "\n\n".join(filter(None, [*pictures, *words]))
    return f'<div class="worked" markdown>\n\n{parts}\n\n</div>'
