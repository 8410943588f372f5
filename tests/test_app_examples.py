import contextlib
import http.client
import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import trickrules

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize(
    ("preset", "against", "wrong", "refusal", "ending"),
    [
        ("napoleon-jp", "heuristic", "bid 3H", "below the lowest bid", "Scores: Napoleon"),
        ("napoleon-tw", "random", "bid 12H", "bare numbers", "Scores: Napoleon"),
        ("qk", "random", "XXX", "The hand lacks", "wins"),
    ],
)
def test_terminal_game(preset, against, wrong, refusal, ending):
    command = [
        sys.executable,
        "-X",
        "utf8",
        EXAMPLES / "terminal_game.py",
        preset,
        "--against",
        against,
        "--seed",
        "7",
    ]
    typed = f"?\nnonsense\n{wrong}\n" + "\n" * 500
    said = subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", check=True
    ).stdout
    assert all(part in said for part in ("pass, ", "Cannot read", refusal, "Seat 1 is dealt 1"))
    assert ending in said.splitlines()[-1]


@contextlib.contextmanager
def serving(file, preset):
    command = [
        sys.executable,
        EXAMPLES / "table_server.py",
        file,
        "--preset",
        preset,
        "--port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            table = json.loads(process.stdout.readline())

            def ask(token, action=None):
                connection = http.client.HTTPConnection(
                    table["url"].removeprefix("http://"), timeout=20
                )
                with contextlib.closing(connection):
                    headers = {"Authorization": f"Bearer {token}"} if token else {}
                    connection.request(
                        *(("POST", "/act", action) if action else ("GET", "/view", None)), headers
                    )
                    response = connection.getresponse()
                    return response.status, response.read()

            yield ask, table["tokens"]
        finally:
            process.kill()


@pytest.mark.parametrize(("preset", "illegal"), [("napoleon-tw", "bid 99"), ("qk", "XXX")])
def test_table_server(tmp_path, preset, illegal):
    file, rng = tmp_path / "table.json", Random(1)

    def saved():
        return trickrules.loads(json.loads(file.read_text(encoding="utf-8"))["game"])

    with serving(file, preset) as (ask, tokens):
        start = saved()
        for seat, token in [*enumerate(tokens), (None, None)]:
            assert trickrules.loads(ask(token)[1]) == start.view(seat)
        for seat, action in [(1, "pass"), (0, illegal)]:
            status, body = ask(tokens[seat], action)
            assert (status, trickrules.loads(body)) == (409, start.judge(action, seat=seat))
        refused = [ask("guess"), ask(None, "pass"), ask(tokens[0], "nonsense")]
        assert [status for status, _ in refused] == [401, 401, 400]
        assert saved() == start
        assert ask(tokens[0], "bid 9" if "napoleon" in preset else "draw")[0] == 200

    with serving(file, preset) as (ask, tokens_again):
        assert (tokens_again, len(saved().actions)) == (tokens, 1)
        for _ in range(20):
            if (seat := json.loads(ask(None)[1])["to_act"]) is not None:
                view = trickrules.loads(ask(tokens[seat])[1])
                status, body = ask(tokens[seat], str(view.random_action(rng)))
                assert (status, trickrules.loads(body)) == (200, saved().view(seat))
