"""A real HTTP server that answers like an OpenAI-compatible model, however a test tells it to."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.chats import RUDE


@dataclass
class Request:
    body: dict
    headers: dict
    path: str

    @property
    def turns(self):
        lines = self.body["messages"][1]["content"].split("\n")
        return [json.loads(line) for line in lines if line.startswith("{")]

    @property
    def criteria(self):
        schema = self.body["response_format"]["json_schema"]["schema"]
        return schema["properties"]["results"]["properties"]

    @property
    def key(self):
        """Which conversation and pass this is."""
        return self.turns[0]["text"], self.body.get("seed")


@dataclass
class Raw:
    body: str
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(text, finish="stop", model="made-up-1"):
    choice = {"finish_reason": finish, "message": {"role": "assistant", "content": text}}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return Raw(json.dumps({"model": model, "choices": [choice], "usage": usage}))


def verdicts(request, quote=None, turn=1, unsure=False):
    """Every criterion met, or violated with `quote`."""
    results = {}
    for code, schema in request.criteria.items():
        mechanism = schema["properties"]["findings"]["items"]["properties"]["mechanism"]["enum"][0]
        findings = [] if quote is None else [{"turn": turn, "quote": quote, "mechanism": mechanism}]
        verdict = "met" if quote is None else "violated"
        results[code] = {
            "reason": "So.",
            "findings": findings,
            "verdict": verdict,
            "unsure": unsure,
        }
    return json.dumps({"results": results})


def fair(request):
    rude = next((turn["turn"] for turn in request.turns if RUDE in turn["text"]), None)
    return completion(verdicts(request) if rude is None else verdicts(request, RUDE, rude))


class Judge:
    def __init__(self, tls=None):
        self.answer = fair
        self.requests = []
        self.pages = {}
        self._server = _Server(("127.0.0.1", 0), _handler(self))
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self._server.server_port}/v1"
        self.options = ["--judge-url", self.url, "--judge-model", "made-up"]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """Tests kill clients in mid-request."""


def _handler(judge):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = Request(body, dict(self.headers), self.path)
            judge.requests.append(request)
            self.send(judge.answer(request))

        def do_GET(self):
            self.send(Raw(judge.pages[self.path]) if self.path in judge.pages else Raw("", 404))

        def send(self, reply):
            data = reply.body if isinstance(reply.body, bytes) else reply.body.encode()
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(data), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    return Handler
