"""Readers of the pages whose examples need a server."""

import asyncio
import re
import shlex
import subprocess
from string import Template

from tests.manual.reader import Reader
from tests.support.desk import Desk, finished
from tests.support.engagement import STAFF, Engagement
from tests.support.people import PASSWORD, enrol, front_at
from tests.support.server import eventually


class Visitor(Reader):
    """At the server's machine, with its home, and with the password typed wherever it is asked."""

    def __init__(self, folder, site):
        super().__init__(Desk(folder, {"VEEDOR_HOME": str(site.desk.home), "VEEDOR_URL": site.url}))
        self.site = site
        self.stand_ins = dict.fromkeys(
            ["http://127.0.0.1:8000", "https://veedor.example"], site.url
        )

    def become(self, person):
        self.desk.settings["VEEDOR_TOKEN"] = person.token

    def type(self, line, status=0):
        if kept := re.fullmatch(r"(?:export )?(\w+)=\$\((veedor .*)\)", line):
            self.desk.settings[kept[1]] = self.type(kept[2]).strip()
            return self.desk.settings[kept[1]]
        if line.startswith(("veedor login", "veedor engagements sign")):
            return self._with_password(line)
        if line.startswith("export "):
            name, _, value = line.removeprefix("export ").partition("=")
            self.desk.settings[name] = self.shell(f"printf %s {value}")
            return self.desk.settings[name]
        return super().type(line, status)

    def _with_password(self, line):
        """In a session of its own, which has no terminal, a prompt reads standard input."""
        words = shlex.split(Template(self._own(line)).substitute(self.desk.settings))
        process = self.desk.start(*words[1:], stdin=subprocess.PIPE, start_new_session=True)
        process.stdin.write(f"{PASSWORD}\n")
        return finished(process).stdout

    def tenant(self, written="acme"):
        tenant = self.site.tenant()
        self.stand_ins[written] = tenant.client
        return tenant

    def at_front(self, work):
        async def working():
            async with asyncio.timeout(200), front_at(self.site.desk) as front:
                return await work(front)

        return asyncio.run(working())


class Firm:
    """A client's staff, for the steps that a page takes as done. The server does the chores."""

    def __init__(self, visitor):
        self.visitor, self.tenant = visitor, visitor.tenant()
        client = self.tenant.client
        self.people = {
            name: enrol(visitor.site, f"{client}_{name}", {client: roles})
            for name, roles in STAFF.items()
        }
        self.people |= {each.id: each for each in self.people.values()}

    def on(self, audit, work):
        def working(front):
            self.front, self.audit = front, audit
            return work(Engagement(self, audit))

        return self.visitor.at_front(working)

    async def chores(self):
        self.judged(self.audit)

    def judged(self, audit):
        asked = self.people["ana"].call
        eventually(lambda: asked("GET", f"engagements/{audit}").json()["has_results"])
