"""One table over HTTP, on loopback. It has no rule in it, and no line that hides a card.

    python examples/table_server.py table.json --preset napoleon-tw

It prints its address and a token for each seat. Send the token as `Authorization: Bearer TOKEN`.

    GET  /view   the seat's view; without a token, a spectator's
    POST /act    the body is an action, such as `bid 12`; the answer is the new view

A refused action gets 409 and the ruling. Each move is saved before it is answered, so the same
command carries on after a restart.
"""

import argparse
import json
import os
import secrets
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import trickrules

LONGEST_BODY = 1_000


class Table:
    """The game and the seats' tokens, kept in a file that only its owner can read."""

    def __init__(self, path, preset):
        self.path, self.lock = path, threading.Lock()
        if path.exists():
            saved = json.loads(path.read_text(encoding="utf-8"))
            self.tokens, self.state = saved["tokens"], trickrules.loads(saved["game"])
        else:
            rules = trickrules.preset(preset)
            self.tokens = [secrets.token_urlsafe() for _ in range(rules.players)]
            self.save(rules.deal())  # no seed: whoever knew it would know every hand

    def seat_of(self, token):
        given = token.encode()
        matches = [secrets.compare_digest(given, each.encode()) for each in self.tokens]
        return matches.index(True) if any(matches) else None

    def act(self, seat, action):
        with self.lock:
            self.save(self.state.apply(action, seat=seat))
            return self.state.view(seat)

    def save(self, state):
        # Written beside the file and then moved over it, so that a crash cannot leave half a game.
        draft = self.path.with_name(f"{self.path.name}.new")
        with open(draft, "w", encoding="utf-8", opener=lambda *how: os.open(*how, 0o600)) as file:
            json.dump({"tokens": self.tokens, "game": trickrules.dumps(state)}, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)
        self.state = state


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self):
        token = self.token()
        seat = self.server.table.seat_of(token)
        if self.path != "/view":
            self.refuse(HTTPStatus.NOT_FOUND, "Use GET /view or POST /act.")
        elif token and seat is None:
            self.refuse(HTTPStatus.UNAUTHORIZED, "That token is no seat's.")
        else:
            self.answer(HTTPStatus.OK, self.server.table.state.view(seat))

    def do_POST(self):
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 9 and int(length) <= LONGEST_BODY):
            return self.refuse(HTTPStatus.BAD_REQUEST, f"Send up to {LONGEST_BODY} bytes.")
        action = self.rfile.read(int(length)).decode(errors="replace")
        if self.path != "/act":
            return self.refuse(HTTPStatus.NOT_FOUND, "Use GET /view or POST /act.")
        if (seat := self.server.table.seat_of(self.token())) is None:
            return self.refuse(HTTPStatus.UNAUTHORIZED, "Send your seat's token.")
        try:
            return self.answer(HTTPStatus.OK, self.server.table.act(seat, action))
        except trickrules.IllegalActionError as error:
            return self.answer(HTTPStatus.CONFLICT, error.ruling)
        except trickrules.TrickrulesError as error:
            return self.refuse(HTTPStatus.BAD_REQUEST, str(error))

    def token(self):
        return self.headers.get("Authorization", "").removeprefix("Bearer ")

    def answer(self, status, thing):
        self.send(status, trickrules.dumps(thing, lang="en"))

    def refuse(self, status, cause):
        self.send(status, json.dumps({"error": cause}))

    def send(self, status, text):
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve one table on loopback.")
    parser.add_argument("file", type=Path, help="where the game is kept")
    parser.add_argument("--preset", choices=trickrules.PRESETS, default="napoleon-jp")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    given = parser.parse_args()
    with ThreadingHTTPServer(("127.0.0.1", given.port), Handler) as server:
        server.table = Table(given.file, given.preset)
        url = f"http://127.0.0.1:{server.server_port}"
        print(json.dumps({"url": url, "tokens": server.table.tokens}), flush=True)
        server.serve_forever()
