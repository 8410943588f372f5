"""`trickrules play`: a game against bots. It knows no rule, and shows only the player's view."""

from __future__ import annotations

import itertools
import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from trickrules import analysis, qk
from trickrules.bots.hints import hint
from trickrules.bots.practice import Practice, bot_at
from trickrules.cli import common
from trickrules.cli.common import Session, common_options, example
from trickrules.core.checks import checked_seat
from trickrules.core.errors import NotationError, SearchLimitError, TrickrulesError
from trickrules.core.files import write_all
from trickrules.core.game import GameView
from trickrules.core.i18n import Explainable, Translator, say
from trickrules.core.text import keyword
from trickrules.disputes.wording import title
from trickrules.records.api import write_record

_MOST_LISTED = 30
_BY_HEART = 4  # cards in the longest QK number that a review expects a player to know
_BOTS = "Napoleon: heuristic, expert or random. QK: beginner, regular, club or random."


@click.command(
    epilog=example("play --rules napoleon-tw", "play --rules qk --bot regular --save game.toml")
)
@click.option("--seed", type=int, help="Which deal to play. By default, a new one.")
@click.option("--seat", type=int, default=0, help="Your seat. Seat 0, the default, starts.")
@click.option("--bot", metavar="NAME", help=f"Who plays the other seats and gives hints. {_BOTS}")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the record, even if you leave early.",
)
@common_options
def play(session: Session, seed: int | None, seat: int, bot: str | None, save: Path | None) -> None:
    """Play a game against bots.

    Type a move, ? for the legal ones, hint, undo or quit. Enter alone lets a bot choose for you.
    """
    with suppress(ImportError):  # Windows edits a line by itself
        import readline  # noqa: F401

    if session.as_json:
        raise NotationError(say("cli.error.play_json"))
    rules, seed = session.rules(), secrets.randbelow(10**6) if seed is None else seed
    bot_at(bot, rules)
    game = Practice(rules.deal(seed), checked_seat("--seat", seat, rules.players), bot)
    terminal = _Terminal(session, game)
    try:
        terminal.run()
    finally:
        if save:
            record = write_record(terminal.game.state)
            write_all({save: lambda file: file.write(record.encode())})
            terminal.show(session.tr("cli.replay.wrote", path=save))
    terminal.show(session.tr("cli.play.seed", seed=seed))
    terminal.show_review()


class _Terminal:
    """Talks to the player, and holds the game as it now stands."""

    def __init__(self, session: Session, game: Practice) -> None:
        self.game = game
        self._session = session
        self._tr = Translator(session.lang, {game.seat: session.tr("cli.play.you")})
        self._explained_phases: set[str] = set()

    def show(self, *lines: str | Explainable) -> None:
        tr = self._tr
        for line in lines:
            text = line if isinstance(line, str) else line.explain(tr.lang, names=tr.names)
            common.echo(text, in_colour=True)

    def run(self) -> None:
        """Play until the game ends or the player leaves."""
        tr, rules = self._tr, self.game.view.rules
        self.show(
            f"== {title(rules, tr)} ==", tr(f"cli.play.goal.{rules.game}"), tr("cli.play.help")
        )
        try:
            while not self.game.view.is_over:
                shown = len(self.game.view.events)
                self.game = self.game.let_bot_move() if self.game.is_bots_turn else self._turn()
                self.show(*self.game.view.events[shown:])
        except EOFError:
            self.show(tr("cli.play.left"))

    def show_review(self) -> None:
        state, is_qk = self.game.state, self.game.state.rules.game == "qk"
        if state.result and state.result.winners and not (is_qk and state.rules.players > 2):
            self.show("", self._tr("cli.play.review"))
            review = analysis.review(state, max_size=_BY_HEART if is_qk else None)
            self.show(*review.turning_points, review)

    def _turn(self) -> Practice:
        """Show the position, and read lines until one of them changes it."""
        tr, view = self._tr, self.game.view
        self.show("", view.describe(tr.lang, names=tr.names))
        if view.phase not in self._explained_phases:
            self._explained_phases.add(view.phase)
            self.show(tr(f"cli.play.how.{view.phase}"))
        while True:
            try:
                if game := self._answer(_read_line(tr(f"cli.play.prompt.{view.phase}") + "> ")):
                    return game
            except TrickrulesError as error:
                self.show(error, tr(f"cli.play.how.{view.phase}"))

    def _answer(self, line: str) -> Practice | None:
        """Do what a line asks. Return the game after it, unless that is unchanged."""
        tr, game = self._tr, self.game
        words = ("hint", "undo", "quit", "help")
        commands = {
            it: word for word in words for it in (word, *tr(f"cli.play.{word}_words").split())
        }
        match commands.get(keyword(line), keyword(line)):
            case "":
                return game.let_bot_move()
            case "?":
                self.show(tr.listing(self._legal_moves()))
            case "hint":
                self.show(hint(game.view, level=game.level))
            case "undo":
                earlier = game.undo()
                self.show(tr("cli.play.undone" if earlier else "cli.play.nothing_to_undo"))
                return earlier
            case "quit":
                raise EOFError
            case "help":
                self.show(tr(f"cli.play.how.{game.view.phase}"), tr("cli.play.help"))
            case _:
                ruling = game.view.judge(line)
                if not ruling.is_legal:
                    self.show(self._session.verdict_on(ruling, tr.names))
                return None if ruling.verdict == "illegal" else game.apply(line)
        return None

    def _legal_moves(self) -> Iterator[str]:
        moves = _simplest_first(self.game.view)
        with suppress(SearchLimitError):
            yield from map(str, itertools.islice(moves, _MOST_LISTED))
            if next(moves, None) is None:
                return
        yield self._tr("cli.play.more")


def _simplest_first(view: GameView) -> Iterator[object]:
    """Yield the legal moves. In QK, `legal_actions` starts with primes that nobody knows."""
    if not isinstance(view, qk.View):
        yield from view.legal_actions()
        return
    yield from itertools.takewhile(lambda it: not isinstance(it, qk.Play), view.legal_actions())
    for kinds, size in itertools.product(["special,prime", "composite"], range(len(view.hand))):
        yield from view.plays(kinds=kinds, size=size + 1, weakest_first=True)


def _read_line(prompt: str) -> str:
    try:
        line = input(prompt)
    except (EOFError, KeyboardInterrupt):
        common.echo()
        raise
    if not sys.stdin.isatty():  # a terminal has shown it already
        common.echo(line)
    return line
