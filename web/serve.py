"""Serve a built site on loopback, compressed as a static host does it."""

import argparse
import functools
import gzip
import zlib
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlsplit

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

    def __init__(self, folder, port=0, handler=Handler):
        super().__init__(("127.0.0.1", port), functools.partial(handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.sent = []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    try:
        with Server(arguments.folder, arguments.port) as server:
            print(f"The referee is at {server.address}referee/ (Ctrl-C stops it).", flush=True)
            server.serve_forever()
    except OSError as error:
        parser.exit(1, f"Cannot listen on port {arguments.port}: {error.strerror}.\n")
    except KeyboardInterrupt:
        pass
