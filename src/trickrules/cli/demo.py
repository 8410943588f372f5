"""`trickrules demo`: bots play one deal of each game."""

from __future__ import annotations

import click

from trickrules.bots.practice import bots_game
from trickrules.catalog import preset
from trickrules.cli import replay
from trickrules.cli.common import Session, common_options, echo, echo_json, example
from trickrules.disputes import wording
from trickrules.records.record import Record


@click.command(epilog=example("demo --rules napoleon-tw --seed 3"))
@click.option("--seed", type=int, default=7, help="Which deal to play. By default, 7.")
@common_options
def demo(session: Session, seed: int) -> None:
    """Watch bots play one deal of each game, or of --rules."""
    is_chosen = session.source or session.has_changes
    names = ("napoleon-jp", "napoleon-tw", "qk")
    chosen = [session.rules()] if is_chosen else map(preset, names)
    games = {rules: Record(bots_game(rules, seed)) for rules in chosen}
    if session.as_json:
        echo_json(
            [
                {"rules": session.rules_name(rules), "steps": replay.as_data(session, record)}
                for rules, record in games.items()
            ]
        )
        return
    for rules, record in games.items():
        heading = f"== {wording.title(rules, session.tr)}: {session.rules_name(rules)} =="
        echo("\n".join([heading, *replay.told(session, record), ""]))
