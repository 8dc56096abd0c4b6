"""A client's engineer at a terminal, and a server that answers as a test scripts it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.desk import Desk

KEY = f"vd_made-up_{'1' * 8}_{'2' * 48}"
AUDIT = f"stream-{'a' * 24}"
HANG_UP = None


class Engineer(Desk):
    def __init__(self, folder, url, key):
        super().__init__(folder, {"VEEDOR_URL": url, "VEEDOR_API_KEY": key})

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)


def reply(status, body=b"", **headers):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return status, body, {name.replace("_", "-"): value for name, value in headers.items()}


def refusal(status, message="No.", **headers):
    return reply(status, {"error": {"code": "no", "message": message, "field": None}}, **headers)


def all_accepted(body):
    return reply(202, {"results": [{"status": "accepted"} for _ in body.split(b"\n")]})


class Scripted:
    """Gives `replies` in turn, and the last for ever. One may be a function of the body."""

    def __enter__(self):
        self.replies, self.bodies = [], []
        script = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                answer = script.replies[min(len(script.bodies), len(script.replies) - 1)]
                script.bodies.append(body)
                if answer is not HANG_UP:
                    status, content, headers = answer(body) if callable(answer) else answer
                    self.send_response(status)
                    for name, value in ({"Content-Length": len(content)} | headers).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(content)

            def do_GET(self):
                self.do_POST()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
