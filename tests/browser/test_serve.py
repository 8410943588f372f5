"""`make referee`, which serves the page."""

import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

SERVE = [sys.executable, Path(__file__).parents[2] / "web" / "serve.py"]


@pytest.mark.parametrize("host", ["", "127.0.0.2"])
def test_another_host_is_served_only_when_named_and_gets_a_qr_code(node_modules, tmp_path, host):
    (tmp_path / "referee").mkdir()
    (tmp_path / "referee" / "index.html").write_text("the page")
    command = [*SERVE, tmp_path, "--port=0", *[f"--host={host}"] * bool(host)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = [server.stdout.readline()]
            while lines[-1] and "http://" not in lines[-1]:
                lines.append(server.stdout.readline())
            link = urlsplit(next(word for word in lines[-1].split() if "://" in word))
            assert link.hostname == (host or "127.0.0.1")
            assert (len(lines) > 21) == bool(host)  # the rows of the smallest QR code
            connection = HTTPConnection(link.netloc)
            connection.request("GET", link.path)
            assert connection.getresponse().read() == b"the page"
        finally:
            server.terminate()
