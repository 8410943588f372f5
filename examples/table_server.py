"""A match over HTTP, on loopback. The library applies the rules, and its views hide the cards.

    python examples/table_server.py table.json

It prints its address and the host's token. Send a token as `Authorization: Bearer TOKEN`.

    anyone  GET  /options?preset=qk    the options for the lobby's form
    host    POST /match                {"preset": "qk", "options": {...}, "bots": 1, "deals": 4}
                                       begins a match, and returns a token for each player
    host    POST /join                 the body is a latecomer's name; returns their token
    anyone  GET  /view                 the player's view, or a spectator's without a token
    player  GET  /draft?tap=K&tap=Q    the draft after these taps
    player  POST /act                  the body is an action, such as `bid 12` or `resign`
    player  POST /next                 deals again
    host    POST /undo                 takes back the last step, and any bots' moves after it

Each request takes `lang=`. Each response has an `Epoch` header, which changes after an undo. Add
`since=ACTION_COUNT&epoch=EPOCH` from your last view to get only what is new.

A latecomer watches until the next deal, and then takes the place of a bot. If there is none,
people sit out in turn. An illegal action gets 409 and the ruling. A player who runs out of time
gets the default action. Each step is saved before it is answered, so a restart loses nothing.
"""

import argparse
import contextlib
import json
import os
import random
import secrets
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import attrs

import trickrules
from trickrules import Match, bots, dumps, napoleon

LONGEST_BODY = 10_000
TERMS = ("deals", "first_to", "target", "opener", "names", "bots")


class RefusedError(Exception):
    """Its arguments are an HTTP status and a cause."""


class Table:
    """The match and the tokens, kept in a file that only its owner can read.

    `players` maps each name to its token. Anyone else in the match is a bot.
    """

    def __init__(self, path, seconds):
        self.path, self.seconds, self.lock = path, seconds, threading.Lock()
        saved = {"host": secrets.token_urlsafe(), "players": {}, "epoch": 0, "match": None}
        if path.exists():
            saved = json.loads(path.read_text(encoding="utf-8"))
        self.host, self.match = saved["host"], None
        match = saved["match"] and trickrules.loads(saved["match"], expect=Match)
        self.save(match, saved["players"], saved["epoch"])

    def begin(self, rules, names=None, bots=0, **terms):
        if names is None:
            names = [f"Player {n + 1}" for n in range(rules.players - bots)]
        everyone = names + [f"Bot {n + 1}" for n in range(min(bots, rules.players))]
        if len(set(everyone)) < len(everyone) or not all(everyone):
            raise RefusedError(HTTPStatus.BAD_REQUEST, "Each player needs a different name.")
        # There is no seed, since whoever knew it would know every hand.
        match = Match(rules, names=everyone, **terms).next_deal()
        self.save(match, {name: secrets.token_urlsafe() for name in names}, self.epoch + 1)

    def admit(self, name):
        # A match cannot change during a deal, so the name is tried out on an empty one.
        everyone = list({*self.match.names, *self.players})
        Match(self.match.rules, names=everyone).join(name)
        self.save(self.match, self.players | {name: secrets.token_urlsafe()}, self.epoch)

    def with_next_deal(self):
        match = self.match
        for name in self.players:
            if name not in match.names:
                spare = [person for person in match.present if self.is_bot(match, person)]
                match = (match.leave(spare[0]) if spare else match).join(name)
        return match.next_deal()

    def with_action(self, text, person):
        before, match = self.match.state, self.match.apply(text, seat=person)
        if not isinstance(match.state.actions[-1][1], napoleon.Resign):
            return match
        # Resigning before the play would let anyone throw in a bad hand.
        if before.phase != "play":
            raise RefusedError(HTTPStatus.CONFLICT, "You can resign only once the play has begun.")
        # Resigning gives the winners every point card that is left, which can change the scores.
        if before.decided is not None:
            match = self.match
            while match.is_under_way:
                match = match.apply(match.state.default_action())
        return match

    def with_undo(self):
        match = self.match.undo()
        while self.is_bot(match, match.to_act):
            match = match.undo()
        return match

    def is_bot(self, match, person):
        return person is not None and match.names[person] not in self.players

    def act_for_a_bot_or_the_clock(self):
        if not (self.match and self.match.is_under_way):
            return
        view = self.match.view(self.match.to_act).deal
        if self.is_bot(self.match, self.match.to_act):
            self.step(self.match.apply(bots.heuristic(view, random.Random())))
        elif time.monotonic() > self.deadline:
            self.step(self.match.apply(view.default_action()))

    def step(self, match, *, is_undo=False):
        self.save(match, self.players, self.epoch + is_undo)

    def save(self, match, players, epoch):
        saved = {"host": self.host, "players": players, "epoch": epoch}
        # Writing a new file and moving it into place means that a crash cannot leave half a match.
        beside = self.path.with_name(f"{self.path.name}.new")
        with open(beside, "w", encoding="utf-8", opener=lambda *how: os.open(*how, 0o600)) as file:
            json.dump(saved | {"match": match and dumps(match)}, file)
            file.flush()
            os.fsync(file.fileno())
        beside.replace(self.path)
        if match is not self.match:
            self.deadline = time.monotonic() + self.seconds
        self.match, self.players, self.epoch = match, players, epoch


class Server(ThreadingHTTPServer):
    def service_actions(self):
        with self.table.lock:
            self.table.act_for_a_bot_or_the_clock()


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def get_options(self):
        rules = trickrules.preset(self.asked("preset", "napoleon-jp"))
        return json.dumps([attrs.asdict(option) for option in rules.options(self.lang)])

    def post_match(self):
        self.need_host()
        match json.loads(self.body):
            case {"preset": preset, **terms} if terms.keys() <= {"options", *TERMS}:
                with contextlib.suppress(TypeError):  # a value of the wrong kind
                    rules = trickrules.preset(preset).replace(**terms.pop("options", {}))
                    self.table.begin(rules, **terms)
                    return json.dumps({"tokens": list(self.table.players.values())})
        raise RefusedError(HTTPStatus.BAD_REQUEST, f"Send a preset, options, and any of {TERMS}.")

    def post_join(self):
        self.need_host()
        self.get_view()
        self.table.admit(self.body)
        return json.dumps({"token": self.table.players[self.body]})

    def get_view(self):
        person = self.name if self.name in self.match.names else None  # a latecomer watches
        since = self.asked("since") if self.asked("epoch") == str(self.table.epoch) else None
        if since and person and person not in self.match.at(int(since)).names:
            since = None  # the view that they have is a spectator's
        return dumps(self.match.view(person), lang=self.lang, since=since and int(since))

    def get_draft(self):
        if (deal := self.match.view(self.need_player()).deal) is None:
            raise RefusedError(HTTPStatus.CONFLICT, "Nothing is dealt.")
        return dumps(deal.draft().add(*self.query.get("tap", [])), lang=self.lang)

    def post_act(self):
        return self.stepped(self.table.with_action(self.body, self.need_player()))

    def post_next(self):
        self.need_player()
        return self.stepped(self.table.with_next_deal())

    def post_undo(self):
        self.need_host()
        self.get_view()
        return self.stepped(self.table.with_undo(), is_undo=True)

    def stepped(self, match, *, is_undo=False):
        self.get_view()  # a request that cannot be answered must change nothing
        self.table.step(match, is_undo=is_undo)
        return self.get_view()

    @property
    def match(self):
        if self.table.match is None:
            raise RefusedError(HTTPStatus.CONFLICT, "The host has not begun a match.")
        return self.table.match

    def asked(self, name, default=None):
        return self.query.get(name, [default])[0]

    def need_player(self):
        if self.name is None:
            raise RefusedError(HTTPStatus.UNAUTHORIZED, "Send your token.")
        return self.name

    def need_host(self):
        if not self.is_host:
            raise RefusedError(HTTPStatus.UNAUTHORIZED, "Send the host's token.")

    def identify(self):
        token = self.headers.get("Authorization", "").removeprefix("Bearer ").encode()
        self.is_host, self.name = secrets.compare_digest(token, self.table.host.encode()), None
        for name, theirs in self.table.players.items():
            if secrets.compare_digest(token, theirs.encode()):
                self.name = name
        if token and not self.is_host and self.name is None:
            raise RefusedError(HTTPStatus.UNAUTHORIZED, "That token is nobody's.")

    def answer(self):
        self.lang = "en"
        try:
            url = urlsplit(self.path)
            self.query = parse_qs(url.query)
            trickrules.qk.Pass().explain(lang := self.asked("lang", "en"))  # refuses an unknown one
            self.lang = lang
            self.identify()
            if (route := ROUTES.get(f"{self.command} {url.path}")) is None:
                raise RefusedError(HTTPStatus.NOT_FOUND, "There is no such address.")
            return HTTPStatus.OK, route(self)
        except trickrules.IllegalActionError as error:
            names = self.match.seat_names
            return HTTPStatus.CONFLICT, dumps(error.ruling, lang=self.lang, names=names)
        except trickrules.TrickrulesError as error:
            status, cause = HTTPStatus.BAD_REQUEST, error.explain(self.lang)
        except (ValueError, RecursionError):
            status, cause = HTTPStatus.BAD_REQUEST, "The request cannot be read."
        except RefusedError as error:
            status, cause = error.args
        return status, json.dumps({"error": cause})

    def do_GET(self):
        length, self.table = self.headers.get("Content-Length", "0"), self.server.table
        if not (length.isdecimal() and len(length) < 9 and int(length) <= LONGEST_BODY):
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        self.body = self.rfile.read(int(length)).decode(errors="replace")
        with self.table.lock:
            (status, text), epoch = self.answer(), self.table.epoch
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body := text.encode())))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Epoch", str(epoch))
        self.end_headers()
        return self.wfile.write(body)

    do_POST = do_GET  # noqa: N815  # the name is http.server's


ROUTES = {
    "GET /options": Handler.get_options,
    "POST /match": Handler.post_match,
    "POST /join": Handler.post_join,
    "GET /view": Handler.get_view,
    "GET /draft": Handler.get_draft,
    "POST /act": Handler.post_act,
    "POST /next": Handler.post_next,
    "POST /undo": Handler.post_undo,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve one table on loopback.")
    parser.add_argument("file", type=Path, help="where the match is kept")
    parser.add_argument("--seconds", type=float, default=60, help="the time for each action")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    given = parser.parse_args()
    with Server(("127.0.0.1", given.port), Handler) as server:
        server.table = Table(given.file, given.seconds)
        url = f"http://127.0.0.1:{server.server_port}"
        print(json.dumps({"url": url, "host": server.table.host}), flush=True)
        server.serve_forever(poll_interval=min(0.5, given.seconds))
