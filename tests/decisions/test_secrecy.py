"""Masking, encryption, roles, retention and the chain's integrity."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.decisions.story import (
    EXAMPLE,
    IBAN,
    ID,
    OBJECT,
    OTHER_IBAN,
    codes,
    lines,
    paying,
    read,
    send,
    story,
)
from tests.retention.planted import on_disk
from veedor import decisions
from veedor.errors import CheckFailed
from veedor.events import Author
from veedor.roles import ROLES
from veedor_app.serving.rebuild import rebuild
from veedor_app.wiring import chores
from veedor_decisions import api, expiry
from veedor_decisions.masking import Masker

KEY = "sk-proj-abcdefghijklmnopqrstuvwxyz0123456789"
SECRETS = (
    "2100 04",
    "hunter2",
    "Marta",
    "marta.ruiz@",
    KEY[8:],
    "abcDEF123456",
    "4111111111111111",
)
LOADED = {
    "opened": {"note": "Marta Ruiz wrote from marta.ruiz@example.com", "event_id": KEY},
    "proposed": {
        "proposed_action": {
            "name": "change_bank_account",
            "parameters": {"iban": IBAN, "password": "hunter2", "card": 4111111111111111},
        },
        "tool_call_refs": ["https://erp.example/calls/4?token=abcDEF123456"],
    },
}


async def all_readable(front):
    """The files as they are, and every content as the keys open it."""
    store, found = front.ports.store, [on_disk(front.settings.home)]
    for chain in await store.ledger.chains():
        found += (await store.contents.fetch(chain, await store.contents.names(chain, ""))).values()
    return b"\n".join(found).decode("latin-1")


def on_day(front, *day):
    ports = replace(front.ports, clock=lambda: datetime(*day, tzinfo=UTC))
    return replace(front, ports=ports)


async def test_nothing_raw_rests_and_the_rest_is_encrypted(home, desk):
    await home.ports.store.contents.keep("control", {"plain": b"porridge"})
    await send(home, story(**LOADED))
    await read(home)
    resting, readable = on_disk(desk.home), await all_readable(home)
    assert b"porridge" in resting and OBJECT in readable and "clerk-17" in readable
    assert [x for x in (ID, "SUP-20417", "clerk-17", "bank-letter") if x.encode() in resting] == []
    assert all(secret in str(LOADED) for secret in SECRETS)
    assert [secret for secret in SECRETS if secret in readable] == []

    (desk.home / "keyring").rename(desk.home / "away")
    with pytest.raises(CheckFailed, match="keyring lacks the key"):
        await read(home)
    with pytest.raises(CheckFailed, match="keyring lacks the key"):
        await send(home, story())


@pytest.mark.parametrize(
    "text",
    [
        "orders/mark-paid",
        "limits/max_amount.json",
        "u-12345678",
        "claude-sonnet-4-20250514",
        "call_9f8e7d6c5b4a3f2e1d0c9b8a",
        "erp:change/5500012345",
        "account/20417",
        "password-reset/7781",
        "PIN_VERIFIED",
        "2026.03.1",
    ],
)
def test_ids_versions_and_references_survive(text):
    fields = dict.fromkeys(("actor", "model_or_rule_version", "decision_id"), text)
    (line,) = lines([story()[6] | fields])
    masked = Masker(b"salt").line(line).statement
    assert {name: masked[name] for name in fields} == fields


@pytest.mark.parametrize(
    ("ref", "secret"),
    [
        ("account/ES9121000418450200051332", "0005"),
        ("whatsapp:+34612345678", "2345"),
        ("customer/12345678Z", "345678"),
        ("customer/Marta Ruiz", "Ruiz"),
        ("customer/marta-ruiz", "ruiz"),
        ("scans/dni_JOSE_PEREZ_2024.pdf", "PEREZ"),
        ("letters/joao.da.silva.pdf", "silva"),
        ("crm?path=a%2FMar%C3%ADa%20Garc%C3%ADa", "Garc"),
        ("postgres://bob:hunter2@db/x", "hunter2"),
        ("https://files.example/f?sv=1&sig=abCD1234efGH5678", "abCD"),
        ("https://files.example/f?X-Amz-Signature=0123abcd0123abcd", "abcd"),
        ("https://erp.example/x?token=-abcDEF", "abcDEF"),
        ("4111-1111-1111-1111-marta.ruiz", "1111-1111"),
    ],
)
def test_a_reference_loses_what_is_unmistakably_personal(ref, secret):
    assert secret not in Masker(b"salt").reference(ref)


def test_staff_keep_their_ids_and_no_other_field_keeps_an_address_or_a_password():
    address, link = "marta.ruiz@example.com", "postgres://bob:hunter2@db/x"
    action = {"name": f"write to {address}", "parameters": {address: link}}
    staff = {"actor": "ana.gomez@bank.example", "note": link}
    (line,) = lines([story()[6] | {"proposed_action": action, "to_state": address} | staff])
    masked = Masker(b"salt").line(line).statement
    assert masked["actor"] == staff["actor"]
    assert [each for each in ("ruiz", "hunter2") if each in str(masked)] == []


def test_a_marker_stands_for_one_value():
    def shown(iban, salt=b"salt"):
        (line,) = lines([story()[6] | {"proposed_action": paying(iban)}])
        return Masker(salt).line(line).statement["proposed_action"]["parameters"]["iban"]

    assert shown(IBAN) == shown(IBAN.replace(" ", ""))
    assert len({shown(IBAN), shown(OTHER_IBAN), shown(IBAN, b"another client")}) == 3


@pytest.mark.parametrize(
    ("classification", "cleared"),
    [
        ("internal", set(ROLES)),
        ("confidential", set(ROLES) - {"analyst", "method_owner", "client_reviewer"}),
        (None, {"technical_lead", "client_approver"}),
    ],
)
async def test_classified_fields_are_shown_by_role(front, classification, cleared):
    late = {"expires_at": "2025-03-04"}
    await send(front, story(opened={"classification": classification}, approved=late))
    classified = ("SUP-20417", "bank-letter", "[ACCOUNT_", "7f3a9c21", "Called the", ":412")
    for role in ROLES:
        reader = api.Reader(f"person:{role}", [role])
        shown = await api.view(front, "local", reader, ID)
        assert {each in shown.model_dump_json() for each in classified} == {role in cleared}
        assert shown.envelope.approver == "controller-02" and "approval_expired" in codes(
            shown.gaps
        )
        assert bool(await api.of_object(front, "local", reader, OBJECT)) == (role in cleared)
    analyst = api.Reader("person:ana", ["analyst"])
    exported = await api.export(front, "local", analyst, ID, "turtle")
    listed = (await api.listing(front, "local", analyst)).model_dump_json()
    assert ("SUP-20417" in exported, "SUP-20417" in listed) == ("analyst" in cleared,) * 2
    views = [each for each in (await read(front)).reads if each.purpose == "view"]
    assert [(r.roles, r.withheld) for r in views] == [((x,), x not in cleared) for x in ROLES]


async def test_retention_hides_at_once_and_is_enforced_by_chore_and_command(home):
    short = {"retention": "2998-12-31", "object_ref": "order/marmalade"}
    await send(home, story(opened=short))
    await send(home, story(decision="kept", opened={"retention": "2999-01-02"}))
    before, (chore,) = await read(home), [c for c in chores(1) if c.work is expiry.erase_expired]
    assert await chore.work(on_day(home, 2998, 12, 31, 23).ports) == []
    later = on_day(home, 2999, 1, 1)
    assert (await read(later)).status == "erased" and "marmalade" in await all_readable(home)

    await home.ports.store.pending.purge("local")
    await rebuild(home)
    await home.submit(await chore.work(later.ports))
    assert await chore.work(later.ports) == []
    readable, erased = await all_readable(home), await read(home)
    assert OBJECT in readable and "marmalade" not in readable
    assert (codes(erased.gaps), erased.record.intact) == ({"record_erased"}, True)
    assert erased.sha256 == before.sha256
    assert (await send(home, story(opened=short))).expired == 10
    kept = (await read(later, "kept")).record.chain
    assert await expiry.expire(on_day(home, 2999, 1, 3), "local") == [kept]
    assert OBJECT not in await all_readable(home)


def test_a_purge_of_the_home_destroys_contents_and_keys(desk):
    def held():
        with closing(sqlite3.connect(desk.home / "veedor.db")) as db:
            (contents,) = db.execute("SELECT count(*) FROM contents WHERE owner != ''").fetchone()
        keys = [each.read_bytes() for each in (desk.home / "keyring").iterdir()]
        return bool(contents), sum(key != b"destroyed\n" for key in keys)

    desk.run("decisions", "import", EXAMPLE)
    desk.run("decisions", "register")
    assert held() == (True, 2)
    desk.run("purge", "local", "--yes")
    assert held() == (False, 0)
    assert "events restored: 0" in desk.run("log", "rebuild").stdout
    assert "erased" in desk.run("decisions", "list").stdout


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET line = CAST(replace(line, 'key:test', 'key:x') AS BLOB) WHERE seq = 2",
        "UPDATE events SET line = CAST(replace(line, '\"kind\"', '\"k\"') AS BLOB) WHERE seq = 10",
        "UPDATE events SET line = x'00' WHERE seq = 4",
        "DELETE FROM events WHERE seq = 10",
        "UPDATE heads SET state = CAST(replace(state, '2055', '2099') AS BLOB)",
        "UPDATE contents SET body = x'00' WHERE rowid = (SELECT max(rowid) FROM contents)",
        "DELETE FROM contents WHERE owner LIKE 'decision-%'",
        "DELETE FROM contents WHERE owner LIKE 'register-%' AND length(body) > 100",
    ],
    ids=range(8),
)
async def test_a_changed_record_is_a_gap(front, sql):
    await send(front, story())
    assert (await read(front)).ok
    await front.ports.intake.ledger.db.rows(sql)
    shown = await read(front)
    assert shown.status == "damaged" and "record_damaged" in codes(shown.gaps)


async def test_a_stored_event_that_cannot_be_read_stops_no_list(front):
    *sound, last = lines(story())
    beyond = last.statement.model_copy(update={"at": datetime(3000, 1, 1, tzinfo=UTC)})
    await api.append(front, "local", "key:test", [*sound, replace(last, statement=beyond)])
    (listed,) = (await api.listing(front, "local", api.OPERATOR)).decisions
    assert listed.status == "damaged"


async def test_the_gate_refuses_a_conflict_that_raced_past_the_first_check(front):
    await send(front, story())
    chain = (await read(front)).record.chain
    key = next(iter((await decisions.EvidenceState.load(front.ports.store, chain)).fingerprints))
    fact = decisions.EvidenceStated(
        kind="opened", key=key, fingerprint="other", register_length=0, keep_until=None
    )
    author = Author(client="local", chain=chain, actor="key:test")
    with pytest.raises(CheckFailed, match="says something else"):
        await front.submit([author.propose(fact, contents={"statement": "x"})])
