"""The page in WebKit, the engine of every browser on an iPhone, through Debian's WebKitGTK."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

QUESTION = "?lang=ja#rules=napoleon-jp&ask=trick&trump=D&cards=5C+AS+KH+JD+3C"


def wait_for(find):
    for _ in range(480):
        with suppress(ConnectionError):
            if found := find():
                return found
        time.sleep(0.25)
    pytest.fail("WebKit did not get there in two minutes.")


@pytest.fixture
def webkit():
    """Sends a WebDriver command to a new session."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("It needs Debian's webkit2gtk-driver and xvfb.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def send(path, **body):
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            connection.request("POST", path, json.dumps(body).encode())
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            session = wait_for(lambda: send("/session", capabilities={}))["sessionId"]
            yield lambda path, **body: send(f"/session/{session}/{path}", **body)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_it_loads_answers_and_works_offline(server, webkit):
    def text(selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return webkit("execute/sync", script=script, args=[selector])

    def click(selector):
        [element] = webkit("element", using="css selector", value=selector).values()
        webkit(f"element/{element}/click")

    webkit("url", url=server.page + QUESTION)
    assert "♠A" in wait_for(lambda: text(".verdict, .bad"))
    wait_for(lambda: text("#offline"))
    server.shutdown()
    server.server_close()
    webkit("refresh")
    assert "♠A" in wait_for(lambda: text(".verdict, .bad"))
    click("[data-key=place2]")
    click("[data-key=QH]")
    wait_for(lambda: "♥Q" in text(".verdict"))
