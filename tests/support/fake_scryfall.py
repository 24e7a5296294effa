"""A stand-in for Scryfall's catalog of names and its collection endpoint, on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class FakeScryfall(ThreadingHTTPServer):
    """Serves `cards`. Each entry of `script` replaces one answer of cards: None, "hang", or (status, headers, body).

    `catalog_script` does the same for the catalog. `requests` has the names asked for, and `log` every request whole.
    With `tls`, a server's SSLContext, it speaks HTTPS.
    """

    def __init__(self, cards=(), tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.cards = list(cards)
        self.script = []
        self.catalog_script = []
        self.requests = []
        self.log = []
        self.headers = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def catalog(self):
        names = [card["name"] for card in self.cards if card.get("layout") != "token"]
        return 200, {}, json.dumps({"object": "catalog", "data": ["Shock", *names]}).encode()

    def answer(self, names):
        if len(names) > 75:
            return 422, {}, b'{"object":"error","status":422}'
        # One card for a name: its whole name beats a face's, and "A // B" is never found.
        by_face = {face.lower(): card for card in self.cards for face in card["name"].split(" // ")}
        by_face |= {card["name"].lower(): card for card in self.cards if " // " not in card["name"]}
        found = [by_face[name.lower()] for name in names if name.lower() in by_face]
        missed = [{"name": name} for name in names if name.lower() not in by_face]
        # Reversed, so that a client that goes by position fails.
        return 200, {}, json.dumps({"object": "list", "not_found": missed, "data": found[::-1]}).encode()


class Request(NamedTuple):
    time: float
    path: str
    body: bytes


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._log()
        found = self.server.catalog() if self.path == "/catalog/card-names" else (404, {}, b"")
        self._reply(self.server.catalog_script, found)

    def do_POST(self):
        names = [identifier["name"] for identifier in json.loads(self._log())["identifiers"]]
        self.server.requests.append(names)
        found = self.server.answer(names) if self.path == "/cards/collection" else (404, {}, b"")
        self._reply(self.server.script, found)

    def _log(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.log.append(Request(time.monotonic(), self.path, body))
        self.server.headers.append(self.headers)
        return body

    def _reply(self, script, found):
        scripted = script.pop(0) if script else None
        if scripted == "hang":
            self.server.closing.wait()
            return
        status, headers, body = scripted or found
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
