"""Editing a bundle as a forger would, from the published steps alone and with none of Veedor."""

import hashlib
import hmac
import json
import zipfile

import rfc8785


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def read_files(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_files(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return path


def results_digest(content):
    findings = content["findings"] + content["adverse"]["findings"]
    names = ("sample", "overall", "dimensions", "rates", "by_version")
    population = content["population"]
    results = {name: content[name] for name in names} | {
        "population": [population["size"], population["excluded_no_agent_turn"]],
        "findings": [
            {name: f[name] for name in ("conversation", "criterion", "turn", "quote", "mechanism")}
            for f in findings
        ],
        "conversations": [
            {name: row[name] for name in ("id", "group", "scores", "violated", "not_judged")}
            for row in content["conversations"]
        ],
    }
    return sha256(rfc8785.dumps(results))


class Forgery:
    """Edit `events`, `content` or a stored content; `save` makes every hash agree again."""

    def __init__(self, path):
        self.files = read_files(path)
        self.index = json.loads(self.files["bundle.json"])
        self.events = [json.loads(line) for line in self.files["chain.jsonl"].splitlines()]
        self.content = json.loads(self.files["dossier.json"])["content"]

    def of_type(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def stored(self, event, name):
        return self.files[self._path(name, event["contents"][name])]

    def store(self, event, name, body):
        event["contents"][name] = self._keyed(body)
        self.files[self._path(name, event["contents"][name])] = body

    def save(self, path):
        *body, last = self.events
        lines, previous = [], "0" * 64
        for seq, event in enumerate(body):
            lines.append(rfc8785.dumps(event | {"seq": seq, "prev": previous}))
            previous = sha256(lines[-1])
        content = self.content | {"results_sha256": results_digest(self.content)}
        content["ledger"] |= {"length": len(body), "head": previous}
        digest = sha256(rfc8785.dumps(content))
        plain = json.loads(rfc8785.dumps({"content": content, "sha256": digest}))
        dossier = (json.dumps(plain, indent=1, ensure_ascii=False) + "\n").encode()
        last["data"] |= {"sha256": digest, "results_sha256": content["results_sha256"]}
        last["data"] |= {"length": len(body)}
        last |= {"seq": len(body), "prev": previous, "contents": {"dossier": self._keyed(dossier)}}
        lines.append(rfc8785.dumps(last))
        index = self.index | {"length": len(lines), "head": sha256(lines[-1])}
        named = [self._path(name, at) for event in body for name, at in event["contents"].items()]
        files = {name: self.files[name] for name in named} | {
            "bundle.json": rfc8785.dumps(index),
            "chain.jsonl": b"".join(line + b"\n" for line in lines),
            "dossier.json": dossier,
        }
        return write_files(path, files)

    def _keyed(self, body):
        return hmac.digest(bytes.fromhex(self.index["salt"]), body, "sha256").hex()

    @staticmethod
    def _path(name, reference):
        return f"contents/{name.split('.')[0]}/{reference}"
