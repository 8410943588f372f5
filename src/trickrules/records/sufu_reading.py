"""Reading a 数譜: seat its players, replay its moves, and check all that it claims."""

from __future__ import annotations

import bisect
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from trickrules import qk
from trickrules.core.dealing import left_over
from trickrules.core.errors import RecordError, RulesError
from trickrules.core.messages import say
from trickrules.core.ruling import Verdict
from trickrules.qk.actions import DRAW, Action, Discard
from trickrules.qk.book import referee
from trickrules.qk.events import Drew, Fouled
from trickrules.qk.hidden.rebuilding import Rebuilder
from trickrules.records.record import Record, RulesChoice, located
from trickrules.records.sufu_lines import Hand, Script, name_key, readings
from trickrules.records.sufu_moves import TAGS, Move
from trickrules.records.text import check_action_count

Seating = list[Hand | None]


def read(text: str, choice: RulesChoice) -> Record:
    """Where a record can be read in several ways, exactly one of them must be a legal game."""
    fits: list[tuple[Record, Script]] = []
    faults: list[RecordError] = []
    for script in readings(text):
        try:
            names = _names(script, choice)
            seatings = list(_seatings(script, names))
        except RecordError as fault:
            faults.append(fault)
            continue
        for seating in seatings:
            try:
                fits.append((_replayed(script, names, seating, choice), script))
            except RecordError as fault:
                faults.append(fault)
            if fits and all(seating):  # the first player's hand comes first, if it can
                break
    if not fits:
        raise max(faults, key=lambda fault: fault.line or 0)
    if len(fits) > 1:
        hands = fits[0][1].hands
        doubtful = next((hand for hand in hands if hand.name is None), hands[-1])
        raise RecordError(
            say("records.sufu.doubtful_hand"),
            line=doubtful.line,
        )
    return fits[0][0]


def _names(script: Script, choice: RulesChoice) -> list[str]:
    """The players in turn order: as they first move, and then those who never do."""
    if not script.hands and not script.turns:
        raise RecordError(say("records.sufu.empty"), line=1)
    owners = {name_key(hand.name): hand.name for hand in script.hands if hand.name}
    turn_counts = Counter(name_key(turn.name) for turn in script.turns)
    players = max(2, len(script.hands), choice.rules.players if choice.rules else 0)
    names: dict[str, str] = {}
    for turn in script.turns:
        key = name_key(turn.name)
        # One more player than there should be, who moves only once, is a mistyped name.
        if turn_counts[key] == 1 and key not in owners and len(owners | names) >= players:
            known = ", ".join((owners | names).values())
            cause = say("records.sufu.stranger", name=repr(turn.name), players=known)
            raise RecordError(cause, line=turn.line)
        names.setdefault(key, owners.get(key, turn.name))
    named = list((names | owners).values())
    spare = (f"P{n}" for n in itertools.count(len(named) + 1) if f"p{n}" not in names | owners)
    return named + list(itertools.islice(spare, max(0, players - len(named))))


def _seatings(script: Script, names: list[str]) -> Iterator[Seating]:
    """Each way to give the hands to the seats."""
    keys = [name_key(name) for name in names]
    fixed: Seating = [None] * len(names)
    loose = []
    for hand in script.hands:
        seat = keys.index(name_key(hand.name)) if hand.name else hand.place
        if seat is None:
            loose.append(hand)
        elif fixed[seat]:
            raise RecordError(say("records.sufu.second_hand", name=names[seat]), line=hand.line)
        else:
            fixed[seat] = hand
    if len(loose) > 2 or (loose and len(names) > 6):
        raise RecordError(say("records.sufu.whose"), line=loose[0].line)
    free = [seat for seat, hand in enumerate(fixed) if hand is None]
    for seats in itertools.permutations(free, len(loose)):
        given = dict(zip(seats, loose, strict=True))
        yield [given.get(seat, hand) for seat, hand in enumerate(fixed)]


def _rules(script: Script, players: int, choice: RulesChoice) -> qk.Rules:
    def own() -> qk.Rules:
        discards = any(isinstance(turn.move.action, Discard) for turn in script.turns)
        size = min((len(hand.cards) for hand in script.hands), default=qk.STANDARD.hand_size)
        # Until any change is made, as many packs as it takes to deal at all.
        packs = min(4, -(-players * size // len(qk.STANDARD.pack))) if choice.change else 1
        base = qk.PRESETS["qk" if discards else "qk-online"]
        return base.replace(players=players, hand_size=size, packs=packs)

    rules = choice.applied(own)
    if not isinstance(rules, qk.Rules):
        raise RulesError(say("records.sufu.napoleon"))
    if rules.players != players:
        raise RulesError(say("records.sufu.players", found=players, players=rules.players))
    return rules


def _replayed(script: Script, names: list[str], seating: Seating, choice: RulesChoice) -> Record:
    top = (script.hands[0] if script.hands else script.turns[0]).line
    with located(line=top):
        rules = _rules(script, len(names), choice)
    for count, hand in enumerate(script.hands, start=1):
        with located(line=hand.line, in_play=True):
            left_over(
                rules.pack, [card for each in script.hands[:count] for card in each.cards if card]
            )
    size = len(script.hands[0].cards) if script.hands else rules.hand_size
    with located(line=top, in_play=True):
        game = Rebuilder(rules, [hand.cards if hand else (None,) * size for hand in seating])

    seats = {name_key(name): seat for seat, name in enumerate(names)}
    actions: list[Action] = []
    done_by_line = [(0, 0)]
    for turn in script.turns:
        with located(line=turn.line, names=names, in_play=True):
            actions += _made(game, seats[name_key(turn.name)], turn.move)
            check_action_count(len(actions))
        done_by_line.append((turn.line, len(actions)))

    state = game.start()
    for action in actions:
        state = state.apply(action)
    comments = tuple(
        (done_by_line[bisect.bisect(done_by_line, (line,)) - 1][1], text)
        for line, text in script.remarks
    )
    return Record(state, tuple(names), comments, game.has_unknowns)


def _made(game: Rebuilder, seat: int, move: Move) -> Iterator[Action]:
    """Make a line's actions, and refuse any claim of it that is not so."""
    if move.in_revolution and not game.table.revolution:
        raise RulesError(say("records.sufu.no_revolution"))
    if move.draw is not None:
        game.act(seat, DRAW, move.draw)
        yield DRAW
    if move.action is None:
        return
    finding, news = game.act(
        seat, move.action, move.penalty if isinstance(move.penalty, tuple) else None
    )
    yield move.action

    is_foul, left = finding.verdict is Verdict.FOUL, game.table.hand_sizes[seat]
    if move.goes_out and left:
        why = say("records.sufu.is_foul") if is_foul else say("records.sufu.cards_left", count=left)
        raise RulesError(say("records.sufu.not_out", why=why))
    if move.is_foul != is_foul or move.rule not in (None, finding.rule):
        play = move.action if isinstance(move.action, qk.Play) else None
        ruling = referee.ruling_on(game.table.rules, finding, play)
        if move.is_foul == is_foul:
            claim = say("records.sufu.wrong_tag", tag=TAGS[move.rule or ""])
        else:
            claim = say("records.sufu.no_foul") if move.is_foul else say("records.sufu.no_penalty")
        raise RecordError(
            say("records.sufu.claim", claim=claim, ruling=ruling._message()), ruling=ruling
        )
    _check_penalty(move, news)


def _check_penalty(move: Move, news: Sequence[qk.Event]) -> None:
    due = sum(event.penalty for event in news if isinstance(event, Fouled))
    drawn = sum(len(event.cards) for event in news if isinstance(event, Drew))
    # A count may be of the cards that were due, or of those that the deck could give.
    written = move.penalty if isinstance(move.penalty, int) else len(move.penalty or ())
    if move.penalty is not None and written != drawn and move.penalty != due:
        raise RulesError(say("records.sufu.penalty", written=written, drawn=drawn))
