"""A real `veedor serve`, and a client's system that talks to it, or to a cluster, by plain HTTP."""

import json
import signal
import time
from itertools import count

import httpx

from deploy.local.processes import free_port
from tests.support.chats import RUBRIC
from tests.support.desk import Desk

_NUMBERS = count(1)
SCOPE = {"agent": "helper", "channel": "web", "first_day": "2026-01-05", "last_day": "2026-03-05"}


def eventually(check, seconds=120):
    """What `check` gives, once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found


def answers(url, status=200):
    try:
        return httpx.get(url).status_code == status
    except httpx.TransportError:
        return False


class Site:
    """An address, and an operator's desk with the settings that reach the same store and bus."""

    def __init__(self, url, desk):
        self.url, self.desk = url, desk

    def operator(self, *arguments, status=0):
        return json.loads(self.desk.run(*arguments, "--json", status=status).stdout)

    def tenant(self):
        client = f"client{next(_NUMBERS)}"
        agreement = ["--agreement", "DPA-1", "--signed-by", "Legal", "--signed-on", "2026-01-01"]
        created = self.operator("clients", "create", client, "--name", client.title(), *agreement)
        return Tenant(self.url, client, created["key"])


class Served(Site):
    """Settings are given without their prefix, as in `Served(folder, IDLE_SECONDS=2)`."""

    def __init__(self, folder, **settings):
        self._ports = free_port(), free_port()
        self.ops_url, self.log = f"http://127.0.0.1:{self._ports[1]}", folder / "serve.log"
        self._settings = {f"VEEDOR_{k}": str(v) for k, v in ({"WORKERS": 1} | settings).items()}
        super().__init__(f"http://127.0.0.1:{self._ports[0]}", Desk(folder))

    def start(self, **options):
        ports = ["--port", self._ports[0], "--ops-port", self._ports[1]]
        with self.log.open("ab") as log:
            options |= {"env": self._settings, "stdout": log, "stderr": log}
            self.process = self.desk.start("serve", *ports, **options)
        eventually(lambda: self.process.poll() is not None or answers(f"{self.url}/readyz"))
        assert self.process.poll() is None, self.log.read_text()
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


class Tenant:
    def __init__(self, url, client, key):
        self.url, self.client, self.key = url, client, key

    def call(self, method, path, status=200, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.key}"} | (headers or {})
        response = _HTTP.request(method, f"{self.url}/v1/{path}", headers=headers, **options)
        assert status in (None, response.status_code), response.text
        return response

    def post(self, path, body=None, status=202, **options):
        return self.call("POST", path, status, json=body, **options).json()

    def send(self, records, status=202):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        return self.post("conversations/batch", content=lines, status=status)

    def open(self, **fields):
        return self.post("audits", SCOPE | {"rubric": RUBRIC} | fields, 201)["id"]

    def standing(self, audit):
        return self.call("GET", f"audits/{audit}").json()

    def until(self, audit, seconds=120, **wanted):
        last = {}

        def reached():
            last.update(self.call("GET", f"audits/{audit}", None).json())
            return wanted.items() <= last.items()

        try:
            eventually(reached, seconds)
        except AssertionError:
            raise AssertionError(f"waited for {wanted}, and it stands at {last}") from None
        return last

    def drafted(self, audit, **closing):
        """Close it, wait, and give the dossier's content."""
        self.post(f"audits/{audit}/close", closing)
        self.until(audit, status="drafted")
        return self.call("GET", f"audits/{audit}/dossier.json").json()["content"]

    def bundle(self, audit, path):
        path.write_bytes(self.call("GET", f"audits/{audit}/evidence.zip").content)
        return path


# No connection is kept, since tests restart the servers behind it.
_HTTP = httpx.Client(timeout=90, limits=httpx.Limits(max_keepalive_connections=0))
