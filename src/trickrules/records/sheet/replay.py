"""Replaying a sheet, and choosing what it leaves open: the rules, and a led joker's suit."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from trickrules import napoleon
from trickrules.catalog import AnyRules, named
from trickrules.core.errors import RecordError, RulesError, TrickrulesError
from trickrules.core.i18n import Message, joined, say
from trickrules.core.option_types import OwnRule
from trickrules.napoleon.cards import Suit
from trickrules.records.diagnose import preset_name, with_other_rules
from trickrules.records.record import Record, RulesChoice, lettered, located
from trickrules.records.sheet.cells import any_naming, read_cards
from trickrules.records.sheet.deal import Deal, SuitNeeded
from trickrules.records.sheet.lines import RULES_TABLE, Sheet, sheets_in
from trickrules.records.toml.document import Document
from trickrules.records.toml.house_rules import rules_from
from trickrules.records.unknowns import Gaps

_SIZE = 400  # a sheet takes about as long to replay as this much TOML


def each(
    text: str, choice: RulesChoice, own: list[OwnRule]
) -> Iterator[tuple[int, Record | RecordError]]:
    """Yield each deal of a text, or its fault. A `[rules]` table at the end holds for them all."""
    house_rules = None
    if table := RULES_TABLE.search(text):
        text, toml = text[: table.start()], text[table.start() :]
        document = Document("\n" * text.count("\n") + toml)
        house_rules = choice.rules or rules_from(document.data["rules"], document, own)
    for sheet in sheets_in(text):
        try:
            yield sheet.top, _read(sheet, choice, house_rules)
        except RecordError as fault:
            yield sheet.top, fault


def _read(sheet: Sheet, choice: RulesChoice, house_rules: AnyRules | None) -> Record:
    if sheet.fault:
        raise sheet.fault
    if not (
        sheet.hands or sheet.auction or sheet.rows or {"contract", "napoleon"} & {*sheet.fields}
    ):
        raise RecordError(say("records.sheet.empty"), line=sheet.top)
    line, preset = sheet.fields.get("rules", (sheet.top, ""))
    if not (choice.rules or house_rules or preset):
        return _under_a_preset(sheet, choice)
    with located(line=line):
        rules = choice.applied(lambda: house_rules or _for_players(named(preset), sheet))
        if not isinstance(rules, napoleon.Rules):
            raise RulesError(say("records.sheet.qk"))
    try:
        return _replayed(sheet, rules)
    except RecordError as fault:
        raise _advised(fault, sheet, rules) from None


def _for_players(rules: AnyRules, sheet: Sheet) -> AnyRules:
    """Return the rules for as many players as the sheet has."""
    widths = [len(row.cells) for row in sheet.rows[:-1]]
    count = len(sheet.seats) or max(widths, key=widths.count, default=len(sheet.hands))
    return rules.replace(players=count) if rules.game == "napoleon" and 4 <= count <= 7 else rules


def _under_a_preset(sheet: Sheet, choice: RulesChoice) -> Record:
    """Read the sheet under the first preset that fits, if all that fit tell the same story."""
    fits: dict[str, Record] = {}
    faults = []
    for name, preset in napoleon.PRESETS.items():
        try:
            with located(line=sheet.top):
                rules = choice.applied(lambda: _for_players(preset, sheet))  # noqa: B023
            assert isinstance(rules, napoleon.Rules)
        except RecordError as fault:
            faults.append((False, 0, name, preset, fault))
            continue
        try:
            fits[name] = _replayed(sheet, rules)
        except RecordError as fault:
            faults.append((_suits_pack(sheet, rules), fault.line or 0, name, rules, fault))
    if not fits:
        *_, name, rules, latest = max(faults, key=lambda it: it[:2])
        if latest.breaks_rules:
            latest.add_sentence(say("records.sheet.tried", **preset_name(name)), latest.names)
        raise _advised(latest, sheet, rules)
    (name, record), *_ = fits.items()
    different = {_outcome(it): (preset, it) for preset, it in reversed(fits.items())}
    if len(different) > 1:
        choices = (_as_a_choice(*fit) for fit in fits.items() if fit in different.values())
        cause = joined(say("records.sheet.which_rules"), *choices)
        raise RecordError(
            cause, line=sheet.top, names=record.names or lettered(record.state.rules.players)
        )
    return evolve(record, caveats=(say("records.note.rules", **preset_name(name)),))


def _suits_pack(sheet: Sheet, rules: napoleon.Rules) -> bool:
    """Return whether the pack has each joker that is played, and a blind of the written size."""
    texts = [sheet.fields[key].text for key in ("blind", "discards") if key in sheet.fields]
    try:
        sizes = {len(read_cards(text)) for text in texts}
    except TrickrulesError:
        return False
    cards = {it.play(any_naming).card for row in sheet.rows for it in row.cells if it}
    has_joker = any(card.suit is None for card in cards)
    return sizes <= {rules.blind_size} and has_joker <= bool(rules.jokers)


def _outcome(record: Record) -> object:
    state, result = record.state, record.result
    assert isinstance(state, napoleon.State)
    winners = tuple(trick.winner for trick in state.tricks)
    return winners, result and (result.winners, result.points)  # type: ignore[attr-defined]


def _as_a_choice(name: str, record: Record) -> Message:
    assert isinstance(record.state, napoleon.State)
    names = record.names or lettered(record.state.rules.players)
    winners = ", ".join(names[trick.winner or 0] for trick in record.state.tricks)
    result = record.result.as_message() if record.result else ""
    return say("records.sheet.choice", winners=winners, result=result, **preset_name(name))


def _advised(fault: RecordError, sheet: Sheet, rules: napoleon.Rules) -> RecordError:
    def replay(other: napoleon.Rules) -> Record:
        return _replayed(sheet, other, is_a_trial=True)

    ways = len(list(_attempts(sheet, rules, is_a_trial=True)))
    return with_other_rules(fault, lambda: rules, replay, size=_SIZE * ways)


def _attempts(
    sheet: Sheet, rules: napoleon.Rules, *, is_a_trial: bool
) -> Iterator[tuple[Deal, Record | RecordError]]:
    """Replay the sheet with each suit that its leads could have asked for, the likeliest first."""
    pending: list[tuple[Suit, ...]] = [()]
    while pending:
        deal = Deal(sheet, rules, suits := pending.pop(0))
        try:
            yield deal, deal.record(is_a_trial=is_a_trial)
        except SuitNeeded as need:
            pending += [(*suits, suit) for suit in need.suits]
        except RecordError as fault:
            yield deal, fault


def _replayed(sheet: Sheet, rules: napoleon.Rules, *, is_a_trial: bool = False) -> Record:
    """Return the sheet's deal. If several suits fit a lead, they must give the same outcome."""
    attempts = list(_attempts(sheet, rules, is_a_trial=is_a_trial))
    fits = [(deal, it) for deal, it in attempts if isinstance(it, Record)]
    if not fits:
        faults = (it for _, it in attempts if isinstance(it, RecordError))
        raise max(faults, key=lambda fault: fault.line or 0)
    (deal, record), *others = fits
    guesses = {
        number: note
        for number, note in deal.suit_notes.items()
        if any(note != other.suit_notes.get(number) for other, _ in others)
    }
    if any(_outcome(other) != _outcome(record) for _, other in others):
        raise RecordError(say("records.sheet.which_suit"), line=deal.line_of(min(guesses)))
    if not guesses:
        return record
    gaps = record.gaps or Gaps(record.state.dealt.hands, blind=record.state.dealt.rest)
    return evolve(record, filled_in=True, gaps=gaps._replace(guesses={**gaps.guesses, **guesses}))
