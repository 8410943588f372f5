"""Serve a built site, compressed as a static host does it. The default address is loopback."""

import argparse
import functools
import gzip
import subprocess
import zlib
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
compressed = functools.lru_cache(maxsize=100)(functools.partial(gzip.compress, compresslevel=6))


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # under 1.0, Chromium ignores an ETag
    # Windows takes these from its registry, where they are often wrong.
    extensions_map: ClassVar = {".js": "text/javascript", ".wasm": "application/wasm"}

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if urlsplit(self.path).path.endswith("/"):
            path /= "index.html"
        if not path.is_file():
            return super().do_GET()
        content = path.read_bytes()
        headers = {"ETag": f'"{zlib.crc32(content):x}"', "Cache-Control": "no-cache"}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self.reply(HTTPStatus.NOT_MODIFIED, headers, b"")
        if "gzip" in self.headers.get("Accept-Encoding", "") and path.suffix != ".zip":
            content, headers["Content-Encoding"] = compressed(content), "gzip"
        return self.reply(HTTPStatus.OK, headers | {"Content-Type": self.guess_type(path)}, content)

    def reply(self, status, headers, content):
        self.send_response(status)
        length = {} if status == HTTPStatus.NOT_MODIFIED else {"Content-Length": len(content)}
        for name, value in (headers | length | {"Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.server.sent.append(len(content))
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`sent` has the size of each reply."""

    request_queue_size = 64

    def __init__(self, folder, port=0, handler=Handler, host=LOOPBACK):
        super().__init__((host, port), functools.partial(handler, directory=folder))
        self.address = f"http://{host}:{self.server_port}/"
        self.sent = []


def qr_code(link):
    """Draw a QR code for the terminal, with the library that the page uses."""
    script = "import('uqr').then((qr) => console.log(qr.renderANSI(process.argv[1], {border: 2})))"
    return subprocess.check_output(
        ["node", "-e", script, link], cwd=Path(__file__).parent, encoding="utf-8"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument(
        "--host", default=LOOPBACK, help="this computer's address on a network, for phones to open"
    )
    arguments = parser.parse_args()
    host, port = arguments.host, arguments.port
    if not host.strip("0.:"):
        parser.error("Phones need this computer's own address as the host, such as 192.168.1.20.")
    try:
        with Server(arguments.folder, port, host=host) as server:
            link = f"{server.address}referee/"
            if host != LOOPBACK:
                print(f"{qr_code(link)}Anyone on this network can open the site.")
            print(f"The referee is at {link} (Ctrl-C stops it).", flush=True)
            server.serve_forever()
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot listen on {host}, port {port}: {error}\n")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
