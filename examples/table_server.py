"""A match over HTTP, on loopback. It has no rule in it, and no line that hides a card.

    python examples/table_server.py table.json

It prints its address and the host's token. Send a token as `Authorization: Bearer TOKEN`.

    anyone  GET  /options?preset=qk    what the lobby's form shows
    host    POST /match                {"preset": "qk", "options": {...}, "first_to": 2, ...}
                                       begins a match, and answers with a token for each seat
    anyone  GET  /view                 the seat's view; without a token, a spectator's
    seat    GET  /draft?tap=K&tap=Q    the draft after these taps
    seat    POST /act                  the body is an action's text, such as `bid 12` or `resign`
    seat    POST /next                 deals again
    host    POST /undo                 takes back the last step

Each takes `lang=`. Every answer has an `Epoch` header, which changes when history is rewritten.
Add `since=ACTION_COUNT&epoch=EPOCH` from the last view, and a view comes as an update if it can.

A refused action gets 409 and the ruling. A seat that runs out of time gets its default action.
Each step is saved before it is answered, so the same command carries on after a restart.
"""

import argparse
import json
import os
import secrets
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import attrs

import trickrules
from trickrules import Match, dumps

LONGEST_BODY = 10_000
TERMS = ("deals", "first_to", "target", "opener", "names")


class RefusedError(Exception):
    """Its arguments are an HTTP status and a cause."""


class Table:
    """The match and the tokens, kept in a file that only its owner can read."""

    def __init__(self, path, seconds):
        self.path, self.seconds, self.lock = path, seconds, threading.Lock()
        saved = {"host": secrets.token_urlsafe(), "tokens": [], "epoch": 0, "match": None}
        if path.exists():
            saved = json.loads(path.read_text(encoding="utf-8"))
        self.host = saved["host"]
        match = saved["match"] and trickrules.loads(saved["match"], expect=Match)
        self.save(match, saved["tokens"], saved["epoch"])

    def begin(self, preset, options, terms):
        match = Match(trickrules.preset(preset).replace(**options), **terms)
        tokens = [secrets.token_urlsafe() for _ in range(match.rules.players)]
        # No seed: whoever knew it would know every hand.
        self.save(match.next_deal(), tokens, self.epoch + 1)

    def step(self, match, *, is_undo=False):
        self.save(match, self.tokens, self.epoch + is_undo)

    def mind_the_clock(self):
        state = self.match and self.match.state
        if state and not state.is_over and time.monotonic() > self.deadline:
            self.step(self.match.apply(state.default_action()))

    def save(self, match, tokens, epoch):
        saved = {"host": self.host, "tokens": tokens, "epoch": epoch}
        # Written beside the file and then moved over it, so that a crash cannot leave half a match.
        beside = self.path.with_name(f"{self.path.name}.new")
        with open(beside, "w", encoding="utf-8", opener=lambda *how: os.open(*how, 0o600)) as file:
            json.dump(saved | {"match": match and dumps(match)}, file)
            file.flush()
            os.fsync(file.fileno())
        beside.replace(self.path)
        self.match, self.tokens, self.epoch = match, tokens, epoch
        self.deadline = time.monotonic() + self.seconds


class Server(ThreadingHTTPServer):
    def service_actions(self):
        with self.table.lock:
            self.table.mind_the_clock()


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def get_options(self):
        rules = trickrules.preset(self.asked("preset", "napoleon-jp"))
        return json.dumps([attrs.asdict(option) for option in rules.options(self.lang)])

    def post_match(self):
        self.need_host()
        match json.loads(self.body):
            case {"preset": preset, **terms} if terms.keys() <= {"options", *TERMS}:
                options = terms.pop("options", {})
                if isinstance(options, dict):
                    self.table.begin(preset, options, terms)
                    return json.dumps({"tokens": self.table.tokens})
        raise RefusedError(HTTPStatus.BAD_REQUEST, f"Send a preset, options, and any of {TERMS}.")

    def get_view(self):
        since = self.asked("since") if self.asked("epoch") == str(self.table.epoch) else None
        return dumps(self.match.view(self.seat), lang=self.lang, since=since and int(since))

    def get_draft(self):
        if (deal := self.match.view(self.need_seat()).deal) is None:
            raise RefusedError(HTTPStatus.CONFLICT, "Nothing is dealt.")
        return dumps(deal.draft().add(*self.query.get("tap", [])), lang=self.lang)

    def post_act(self):
        return self.stepped(self.match.apply(self.body, seat=self.need_seat()))

    def post_next(self):
        self.need_seat()
        return self.stepped(self.match.next_deal())

    def post_undo(self):
        self.need_host()
        return self.stepped(self.match.undo(), is_undo=True)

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

    def need_seat(self):
        if self.seat is None:
            raise RefusedError(HTTPStatus.UNAUTHORIZED, "Send your seat's token.")
        return self.seat

    def need_host(self):
        if not self.is_host:
            raise RefusedError(HTTPStatus.UNAUTHORIZED, "Send the host's token.")

    def identify(self):
        token = self.headers.get("Authorization", "").removeprefix("Bearer ").encode()
        known = [self.table.host, *self.table.tokens]
        self.is_host, *is_seat = (secrets.compare_digest(token, each.encode()) for each in known)
        self.seat = is_seat.index(True) if any(is_seat) else None
        if token and not self.is_host and self.seat is None:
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
            return HTTPStatus.CONFLICT, dumps(error.ruling, lang=self.lang, names=self.match.names)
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
