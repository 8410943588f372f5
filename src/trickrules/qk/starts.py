"""The start of a game: checking its hands, shuffles and position, and shuffling its deck later."""

from trickrules.core.checks import items
from trickrules.core.dealing import Deal, shuffled
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.i18n import say
from trickrules.core.text import quoted
from trickrules.qk.actions import Play
from trickrules.qk.cards import Row, as_row
from trickrules.qk.events import SetUp
from trickrules.qk.laws import referee
from trickrules.qk.laws.field import sizes
from trickrules.qk.laws.ruling import LEGAL
from trickrules.qk.options import Options, Sweep
from trickrules.qk.public_state import Situation


def check_sizes(rules: Options, held: tuple[int, ...]) -> None:
    if 0 in held:
        raise RulesError(say("qk.error.no_cards", seat=held.index(0)))
    rules.check_hand_size(max(held))


def read_shuffles(rules: Options, shuffles: object, key: object) -> tuple[tuple[Row, ...], str]:
    """Read the shuffles, and drop them where nothing is shuffled, so that equal games are equal."""
    if not isinstance(key, str):
        raise NotationError(f"key must be a string, not {quoted(key)}.")
    orders = items("shuffles such as ['K3Q', '75']", shuffles)
    rows = tuple(map(as_row, orders))  # type: ignore[arg-type]
    return ((), "") if rules.sweep is Sweep.IN_ORDER else (rows, key)


def set_up(rules: Options, situation: Situation, aside: Row) -> SetUp | None:
    """Return the position, or `None` for a fresh deal. Refuse one that play cannot lead to."""
    field, revolution, locked = situation
    if field and not _may_lie(rules, field):
        raise RulesError(say("qk.error.no_field", play=field))
    if locked and not (field and rules.twin_lock):
        raise RulesError(say("qk.error.no_lock", twin_lock="qk.twin_lock"), options=["twin_lock"])
    if field or aside or revolution != rules.start_in_revolution:
        return SetUp(field, revolution, locked, aside)
    return None


def arguments(position: SetUp | None) -> tuple[tuple[str, str | bool], ...]:
    """Return the position as `start` takes it, and as files hold it."""
    if position is None:
        return ()
    return (
        *([("field", str(position.field))] if position.field else []),
        ("revolution", position.revolution),
        *([("locked", True)] if position.locked else []),
        *([("fill_deck", False)] if position.aside else []),
    )


def _may_lie(rules: Options, field: Play) -> bool:
    """Say whether a play can lie on the field. A composite play leaves a non-prime there."""
    if field.number is None or len(field.cards) not in sizes(rules, None):
        return False
    finding = referee.find(rules, field, Situation())
    if finding.verdict is LEGAL:
        return not referee.clears(rules, field)
    return rules.composites and not field.factors and field.number > 3


def after_sweep(rules: Options, deal: Deal, deck: Row, batch: Row, sweeps: int) -> Row:
    """Return the deck once a batch has gone under it. `sweeps` is how many went before."""
    if rules.sweep is Sweep.IN_ORDER:
        return deck + batch
    kept, cards = (deck, batch) if rules.sweep is Sweep.SHUFFLED else ((), deck + batch)
    if sweeps < len(deal.shuffles) and sorted(deal.shuffles[sweeps]) == sorted(cards):
        return kept + deal.shuffles[sweeps]
    return kept + tuple(shuffled(cards, f"{deal.key}:{sweeps}"))
