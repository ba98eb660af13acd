"""The service's HTTP endpoints, on a loopback port."""

import json
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

from tests.proof.service import current, legacy
from tests.proof.service.interactions import create
from tests.proof.service.refusals import refusal
from tests.sdks import Era

SCHEMAS = {Era.LEGACY: legacy, Era.CURRENT: current}


@contextmanager
def serving(era):
    """Yield the base URL of a fresh service, so that every run sees the same ids."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.era = era
        server.interactions = {}
        server.received = []
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        payload = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        match self._route():
            case ["interactions"]:
                self.server.received.append({"path": self.path, "body": json.loads(payload)})
                self._create(json.loads(payload))
            case ["interactions", name, "cancel"] if name in self.server.interactions:
                self._send_json(self.server.interactions[name].cancel())
            case _:
                self._send_failure(HTTPStatus.NOT_FOUND, self.path)

    def do_GET(self):
        match self._route():
            case ["received"]:  # Ours, so that a program can see what its SDK sent.
                self._send_json(self.server.received)
            case ["interactions", name] if interaction := self.server.interactions.get(name):
                if parse_qs(urlsplit(self.path).query).get("stream") == ["true"]:
                    self._send_events(interaction.events())
                else:
                    self._send_json(interaction.poll())
            case _:
                self._send_failure(HTTPStatus.NOT_FOUND, self.path)

    def log_request(self, *_):
        """The generator makes tens of thousands."""

    def _route(self):
        """The segments of the path after the API version."""
        return urlsplit(self.path).path.split("/")[2:]

    def _create(self, request):
        if self.server.era is Era.CURRENT and (reason := refusal(request)):
            self._send_failure(HTTPStatus.BAD_REQUEST, reason)
            return
        interaction = create(request, SCHEMAS[self.server.era], self.server.interactions)
        if request.get("stream"):
            self._send_events(interaction.events())
        else:
            self._send_json(interaction.body())

    def _send_events(self, events):
        messages = [f"event: {event['event_type']}\ndata: {json.dumps(event)}\n\n" for event in events]
        self._send(HTTPStatus.OK, "text/event-stream", "".join(messages) + "event: done\ndata: [DONE]\n\n")

    def _send_failure(self, status, message):
        self._send_json({"error": {"code": status, "message": message}}, status)

    def _send_json(self, body, status=HTTPStatus.OK):
        self._send(status, "application/json", json.dumps(body))

    def _send(self, status, content_type, text):
        payload = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)
