"""A web server on loopback in front of a press. It keeps a log of the requests, and makes faults."""

import io
import itertools
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import HTTPResponse


@dataclass
class Request:
    method: str
    url: str
    headers: dict
    body: bytes = b""

    @property
    def path(self):
        return urlsplit(self.url).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.url).query))

    @property
    def origin(self):
        return "{0.scheme}://{0.netloc}".format(urlsplit(self.url))


@dataclass
class Answer:
    status: int
    body: bytes = b""
    type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)

    def all_headers(self):
        return {"Content-Type": self.type, "Content-Length": str(len(self.body)), **self.headers}


def as_json(value, status=200):
    return Answer(status, json.dumps(value).encode(), "application/json")


def redirect(url):
    return Answer(302, headers={"Location": url})


_IN_PLACE = {
    "500": Answer(500, b"<h1>Internal Server Error</h1>"),
    "429": Answer(429, headers={"Retry-After": "0"}),
    "html": Answer(200, b"<html><body>Back soon.</body></html>"),
}
# "lost": carried out, but not answered. "cut": half an answer. "late": carried out after the client has given
# up and asked its next question. "outage": this request and all that follow are dropped.
FAULTS = ("dropped", "timeout", *_IN_PLACE, "lost", "cut", "late", "outage")


class Front(ThreadingHTTPServer):
    def __init__(self, press):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.press = press
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.hanging = threading.Event()
        self.delayed = []
        # Called for each piece of a request's body. A test makes the line slow with it.
        self.before_reading = lambda: None
        self.lock = threading.Lock()
        self.reset()
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def reset(self):
        with self.lock:
            self.catch_up()
            self.log = []
            # By the request's number in the log.
            self.faults = {}
            # The same numbers, for the client's side to count with.
            self.sent = itertools.count()
            self.hanging.clear()

    def take(self, request):
        """The answer to a request, if it gets one, and the fault that it meets."""
        with self.lock:
            number = len(self.log)
            self.log.append(request)
            fault = self.faults.get(number)
            if fault == "outage":
                self.faults[number + 1] = fault
            answer = fault if isinstance(fault, Answer) else _IN_PLACE.get(fault)
            if fault in (None, "lost", "cut"):
                answer = self.press(request)
            self.catch_up()
            if fault == "late":
                self.delayed.append(request)
        return answer, fault

    def shortcut(self):
        """While this is entered, only a request that meets a fault takes the slow way, through a socket."""
        through_socket = HTTPAdapter.send

        def send(adapter, sent, **options):
            if len(self.log) in self.faults or not sent.url.startswith(f"{self.origin}/"):
                return through_socket(adapter, sent, **options)
            next(self.sent)
            body = sent.body if isinstance(sent.body, bytes) else b"".join(sent.body or ())
            answer, _ = self.take(Request(sent.method, sent.url, dict(sent.headers.lower_items()), body))
            content = io.BytesIO(b"" if sent.method == "HEAD" else answer.body)
            raw = HTTPResponse(
                content,
                answer.all_headers(),
                answer.status,
                preload_content=False,
                request_method=sent.method,
            )
            return adapter.build_response(sent, raw)

        return mock.patch.object(HTTPAdapter, "send", send)

    def catch_up(self):
        while self.delayed:
            self.press(self.delayed.pop())

    @property
    def writes(self):
        return [request for request in self.log if request.method not in ("GET", "HEAD")]

    def handle_error(self, request, client_address):
        """Clients hang up in these tests."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        front = self.server
        headers = {name.lower(): value for name, value in self.headers.items()}
        body, length = bytearray(), int(headers.get("content-length", 0))
        while len(body) < length:
            front.before_reading()
            if not (piece := self.rfile.read(min(length - len(body), 1 << 18))):
                # PHP never sees a request that lacks its end.
                self.close_connection = True
                return
            body += piece
        request = Request(self.command, front.origin + self.path, headers, bytes(body))
        answer, fault = front.take(request)
        if fault in ("timeout", "late"):
            front.hanging.set()
            self.rfile.read(1)
        self.close_connection = not answer or fault in ("lost", "cut")
        if answer and fault != "lost":
            self._send(answer, len(answer.body) // 2 if fault == "cut" else None)

    do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def _send(self, answer, length):
        self.send_response(answer.status)
        for name, value in answer.all_headers().items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(answer.body[:length])

    def log_message(self, *_):
        pass


def relay(origin):
    """A press somewhere else, made to look as if it stood behind the front."""

    def press(request):
        headers = {k: v for k, v in request.headers.items() if k not in ("host", "content-length")}
        url = origin + request.url.removeprefix(request.origin)
        got = requests.request(
            request.method, url, headers=headers, data=request.body, allow_redirects=False, timeout=120
        )
        body = got.content
        for slash in ("/", r"\/"):
            body = body.replace(*(o.replace("/", slash).encode() for o in (origin, request.origin)))
        moved = (
            {"Location": got.headers["Location"].replace(origin, request.origin)} if got.is_redirect else {}
        )
        return Answer(got.status_code, body, got.headers.get("Content-Type", ""), moved)

    return press
