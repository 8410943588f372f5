import contextlib
import functools
import http.client
import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import pytest
from apps.things import merged
from setups import JP, after

import trickrules

EXAMPLES = Path(__file__).parents[1] / "examples"


@contextlib.contextmanager
def serving(file, seconds=600):
    script = EXAMPLES / "table_server.py"
    command = [sys.executable, script, file, "--port", "0", "--seconds", str(seconds)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            table = json.loads(process.stdout.readline())
            yield functools.partial(Client, table["url"].removeprefix("http://")), table["host"]
        finally:
            process.kill()


class Client:
    """It knows no rule, and keeps its view by updates."""

    def __init__(self, address, token=None):
        self.address, self.token, self.view, self.epoch = address, token, None, None

    def ask(self, request, body=None, **query):
        method, path = request.split()
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with contextlib.closing(http.client.HTTPConnection(self.address, timeout=20)) as connection:
            connection.request(method, f"{path}?{urlencode(query, doseq=True)}", body, headers)
            response = connection.getresponse()
            self.last_epoch = response.headers["Epoch"]
            return response.status, json.load(response)

    def sync(self, request="GET /view", body=None):
        had = {"since": self.view["action_count"], "epoch": self.epoch} if self.view else {}
        status, self.sent = self.ask(request, body, **had)
        assert status == 200, self.sent
        self.view, self.epoch = merged(self.view, self.sent), self.last_epoch
        return self.view

    def tap_at_random(self, rng):
        draft = {"tapped": [], "taps": self.sync()["deal"]["taps"]}
        while taps := [tap["text"] for tap in draft["taps"]]:
            tap = rng.choice(taps[:2] if "pass" in taps and rng.random() < 0.7 else taps)
            _, draft = self.ask("GET /draft", tap=[*draft["tapped"], tap])
        return self.sync("POST /act", draft["action"]["text"])


def saved(file):
    return trickrules.loads(json.loads(file.read_text(encoding="utf-8"))["match"])


def begin(client, host, **lobby):
    status, answer = client(host).ask("POST /match", json.dumps(lobby))
    assert status == 200, answer
    return [client(token) for token in answer["tokens"]]


@pytest.mark.parametrize("preset", ["napoleon-tw", "qk"])
def test_clients_without_rules_play_a_match_at_the_table_server(tmp_path, preset):
    file, rng = tmp_path / "table.json", Random(1)
    with serving(file) as (client, host):
        _, form = client().ask("GET /options", preset=preset, lang="ja")
        options = {option["name"]: option["value"] for option in form} | {"players": 4}
        seats = begin(client, host, preset=preset, options=options, deals=2, names=[*"ABCD"])
        view = seats[0].sync()
        for _ in range(12):
            if view["deal"]["to_act"] is not None:
                view = seats[view["deal"]["to_act"]].tap_at_random(rng)
        before = seats[0].sync()
        assert seats[0].sent["type"].endswith("match_update")
        client(host).sync("POST /undo")

    with serving(file) as (client, same_host):
        assert (same_host, saved(file).action_count) == (host, before["action_count"] - 1)
        for seat in seats:
            seat.address = client().address
        view = seats[0].sync()
        assert seats[0].sent["type"].endswith("match_view")  # it missed the undo
        while not view["is_over"]:
            deal = view["deal"]
            if deal["to_act"] is None:
                view = seats[0].sync("POST /next")
            elif deal["phase"] != "play" and preset != "qk":
                view = seats[deal["to_act"]].tap_at_random(rng)
            else:
                view = seats[deal["to_act"]].sync("POST /act", "resign")
        for number, seat in [*enumerate(seats), (None, client())]:
            whole = trickrules.dumps(saved(file).view(number), lang="en")
            assert seat.sync() == json.loads(whole)
        assert (saved(file).deals_played, bool(view["winners"])) == (2, True)


def test_the_table_server_refuses_bad_requests_and_changes_nothing(tmp_path):
    file = tmp_path / "table.json"
    with serving(file) as (client, host):
        assert client().ask("GET /view")[0] == 409
        first, second = begin(client, host, preset="qk", names=["Aki", "Ben"])
        start = saved(file)
        status, ruling = second.ask("POST /act", "pass")
        assert (status, ruling["rule"], "Aki" in ruling["explanation"]) == (409, "qk.turn", True)
        for status, (answered, body) in [
            (401, client("guess").ask("GET /view")),
            (401, client().ask("POST /act", "pass")),
            (401, first.ask("POST /undo")),
            (401, first.ask("POST /match", '{"preset": "qk"}')),
            (404, first.ask("GET /act")),
            (400, first.ask("POST /act", "nonsense")),
            (400, first.ask("POST /act", "pass", lang="xx")),
            (400, first.ask("POST /act", "pass", since=9, epoch=1)),
            (400, first.ask("GET /view", since="x", epoch=1)),
            (400, first.ask("GET /draft", tap="done")),
            (400, first.ask("POST /next")),
            (401, first.ask("POST /join", "Chie")),
            (400, client(host).ask("POST /join", "Ben")),
            (400, client(host).ask("POST /join", "")),
            (400, client(host).ask("POST /match", '{"preset": "qk", "bots": "x"}')),
            (400, client(host).ask("POST /match", '{"preset": "qk", "names": ["A", "A"]}')),
            (400, client(host).ask("POST /match", "{")),
            (400, client(host).ask("POST /match", '{"preset": "qk", "seed": 1}')),
            (400, client(host).ask("POST /match", '{"preset": "qk", "options": {"packs": 9}}')),
        ]:
            assert (answered, bool(body["error"])) == (status, True)
        assert first.ask("POST /act", "stop")[0] == 409
        assert saved(file) == start


def test_the_table_server_acts_for_a_seat_that_runs_out_of_time(tmp_path):
    with serving(tmp_path / "table.json", seconds=0.01) as (client, host):
        [seat, *_] = begin(client, host, preset="napoleon-jp")
        for _ in range(600):
            if seat.sync()["results"]:
                break
            time.sleep(0.05)
        assert [result["rule"] for result in seat.view["results"]] == ["napoleon.all_pass"]


def test_a_latecomer_watches_and_then_takes_the_place_of_a_bot(tmp_path):
    file = tmp_path / "table.json"
    with serving(file) as (client, host):
        [aki] = begin(client, host, preset="qk", names=["Aki"], bots=1)
        ben = client(client(host).ask("POST /join", "Ben")[1]["token"])
        assert (ben.sync()["seat"], ben.view["deal"]["hand"]) == (None, [])
        aki.sync("POST /act", "pass")
        while aki.sync()["to_act"] == 1:  # the bot's turn
            time.sleep(0.05)
        aki.sync("POST /act", "resign")
        aki.sync("POST /next")
        view = ben.sync()
        assert (view["names"], view["present"]) == (["Aki", "Bot 1", "Ben"], [0, 2])
        assert (view["seat"], view["to_act"], view["totals"]) == (2, 2, [0, 1, 0])
        assert view["deal"]["hand"] == list(map(str, saved(file).state.hands[1]))
        assert ben.sync("POST /act", "pass")["to_act"] == 0


def test_resigning_neither_voids_a_deal_nor_changes_a_decided_one(tmp_path):
    rules, file = JP.replace(scoring="margin"), tmp_path / "table.json"
    state = after(rules.deal(7), "bid 20H; passes; call AD; discard 5D 6D")
    while state.decided is None:
        state = state.apply(state.default_action())
    played_out = state
    while not played_out.is_over:
        played_out = played_out.apply(played_out.default_action())
    assert state.apply("resign", seat=0).result.scores != played_out.result.scores

    match = trickrules.Match(rules, names=[*"ABCDE"]).next_deal(start=state)
    players = {name: name for name in match.names}
    table = {"host": "host", "players": players, "epoch": 0, "match": trickrules.dumps(match)}
    file.write_text(json.dumps(table))
    with serving(file) as (client, _):
        assert client("A").sync("POST /act", "resign")["totals"] == list(played_out.result.scores)
        client("A").sync("POST /next")
        assert client("C").ask("POST /act", "投了".encode())[0] == 409
        assert saved(file).is_under_way
