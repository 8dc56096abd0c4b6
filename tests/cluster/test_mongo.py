import asyncio
import uuid

import bson
import pytest
from pymongo import MongoClient

from tests.stores.contract import StoreContract, head, link, member, scanned
from veedor.errors import BadInput, CheckFailed, OutsideFailure
from veedor.settings import Settings
from veedor.store import ForkedChain, Slip
from veedor.store.mongo import DERIVED, open_mongo
from veedor.vault import intake_of


@pytest.fixture
def settings(mongo, tmp_path):
    name = f"test_{uuid.uuid4().hex}"
    return Settings(mongo_url=mongo.url, mongo_database=name, keyring=tmp_path / "keyring")


@pytest.fixture
async def store(settings):
    async with open_mongo(settings) as opened:
        yield opened


@pytest.fixture
async def replica(store, settings):
    async with open_mongo(settings) as opened:
        yield opened


@pytest.fixture
def db(mongo, settings):
    """The same database, behind the store's back."""
    with MongoClient(mongo.url) as client:
        yield client[settings.mongo_database]


async def open_and_close(settings, **changes):
    async with open_mongo(Settings(**(settings.model_dump() | changes))):
        pass


def key_files(settings):
    return sorted(settings.keyring.glob("*/*"))


class TestMongo(StoreContract):
    pass


async def test_of_writers_that_race_for_a_chain_one_wins_whole(store, replica):
    async def attempt(ledger, start, writer):
        links = [link(start + n, type=writer) for n in range(20)]
        try:
            await ledger.append("a", links, head(start + 20))
        except ForkedChain:
            return []
        return [line for _, line in links]

    won = []
    for start in range(0, 100, 20):
        ledgers = enumerate([store.ledger, replica.ledger] * 3)
        for lines in await asyncio.gather(*(attempt(one, start, f"w{n}") for n, one in ledgers)):
            won += lines
    assert len(won) == 100
    assert await store.ledger.lines("a") == won
    assert await store.ledger.head("a") == head(100)


async def test_an_append_that_fails_halfway_leaves_nothing(store):
    await store.ledger.append("a", [link(0)], head(1))
    with pytest.raises(ForkedChain):
        await store.ledger.append("a", [link(1), link(2), link(2)], head(4))
    assert (await store.ledger.lines("a"), await store.ledger.head("a")) == ([link(0)[1]], head(1))


async def test_replicas_that_add_versions_at_once_agree_on_the_current_one(store, replica):
    rosters = {
        f"r{v}": [member(f"{n:02}", f"{n:02}.{v}", received=(n + v) % 5) for n in range(50)]
        for v in range(5)
    }
    await asyncio.gather(
        *(one.population.add("acme", *r) for r in rosters.items() for one in (store, replica))
    )
    latest = sorted(m for members in rosters.values() for m in members if m.received == 4)
    assert await scanned(store) == latest
    assert await store.population.repeats("acme") == 0


async def test_a_scan_counts_each_key_once_though_versions_come_meanwhile(store, replica):
    # The digest that they share makes a page end in the middle of it.
    members = [member(f"{n:04}", digest="d-same") for n in range(5100)]
    await store.population.add("acme", "r1", members)
    scan = store.population.scan("acme", "bot", "web")
    first = await anext(scan)
    late = [member("0000", "z", received=1), member("5099", "a", received=1)]
    await replica.population.add("acme", "r2", late)
    assert first + [m async for page in scan for m in page] == members
    assert await scanned(store) == [late[1], *members[1:-1], late[0]]


async def test_a_scan_reads_its_own_group_alone_and_sorts_nothing(store, db):
    await store.population.add("acme", "r1", [member(f"{n}", channel="voice") for n in range(500)])
    await store.population.add("acme", "r2", [member("a", channel=None), member("b", channel=None)])
    db.command("profile", 2)
    assert len(await scanned(store, channel=None)) == 2
    reads = list(db["system.profile"].find({"command.find": "members"}))
    assert max(max(read["docsExamined"], read["keysExamined"]) for read in reads) < 10
    assert not any(read.get("hasSortStage") for read in reads)


async def test_a_roster_half_added_is_completed_and_a_removed_member_stays_out(store):
    members = [member(name) for name in "abcd"]
    await store.population.add("acme", "r1", members[:2])
    await store.population.remove("acme", ["a"])
    await store.population.add("acme", "r1", members)
    assert await scanned(store) == members[1:]
    assert await store.population.repeats("acme") == 0


async def test_of_swaps_that_race_one_wins(store, replica):
    for old in (None, b"first"):
        swaps = [
            one.pending.swap("kind", "acme", "n", old, b"%d" % n)
            for n, one in enumerate([store, replica] * 4)
        ]
        won = await asyncio.gather(*swaps)
        assert sum(won) == 1
        assert await store.pending.get("kind", "acme", "n") == b"%d" % won.index(True)
        await store.pending.put("kind", Slip("acme", "n", b"first"))


async def test_large_contents_that_race_for_a_name_do_not_mix(store, replica, db):
    bodies = [b"a" * 9_000_000, b"b" * 9_000_000]
    await asyncio.gather(
        store.contents.keep("a", {"x": bodies[0]}), replica.contents.keep("a", {"x": bodies[1]})
    )
    assert (await store.contents.fetch("a", ["x"]))["x"] in bodies
    assert db.contents.count_documents({}) == 3
    db.contents.delete_one({"name": {"$exists": False}})
    with pytest.raises(CheckFailed, match="damaged"):
        await store.contents.fetch("a", ["x"])
    await store.contents.purge("a")
    assert db.contents.count_documents({}) == 0


async def test_values_that_look_like_queries_are_values(store):
    odd = member("$key", agent="$channel", channel='{"$ne": null}')
    await store.population.add("$client", "r1", [odd])
    await store.population.add("acme", "r1", [member("a")])
    assert await scanned(store, "$client", odd.agent, odd.channel) == [odd]
    assert await store.population.repeats("$client") == 0
    await store.contents.keep("$owner", {".*": b"", "$a.b\0": b""})
    assert await store.contents.names("$owner", ".*") == [".*"]


async def test_derived_collections_are_dropped_and_filled_again(store, settings, db):
    async def fill(into):
        await into.ledger.append("a", [link(0)], head(1))
        await into.population.add("acme", "r1", [member("a")])
        return {name: set(db[name].index_information()) for name in DERIVED}

    indexes = await fill(store)
    for name in DERIVED:
        db.drop_collection(name)
    async with open_mongo(settings) as again:
        assert (await again.ledger.chains(), await scanned(again)) == ([], [])
        assert await fill(again) == indexes
        assert await scanned(again) == [member("a")]


async def test_a_content_moved_to_another_name_does_not_decrypt(store, db):
    await store.contents.keep("a", {"x": b"met", "y": b"violated"})
    body = db.contents.find_one({"name": "x"})["body"]
    db.contents.update_one({"name": "y"}, {"$set": {"body": body}})
    with pytest.raises(CheckFailed, match="damaged"):
        await store.contents.fetch("a", ["y"])


async def test_what_was_purged_stays_unreadable_if_its_documents_come_back(store, replica, db):
    owner = intake_of("acme")
    await store.contents.keep(owner, {"x": b"old"})
    await store.population.add("acme", "r1", [member("a")])
    assert await replica.contents.fetch(owner, ["x"]) == {"x": b"old"}
    backup = list(db.contents.find())
    await store.contents.purge(owner)
    db.contents.insert_many(backup)
    assert await replica.contents.fetch(owner, ["x"]) == {}
    assert await replica.contents.names(owner, "") == []
    with pytest.raises(CheckFailed, match="purged"):
        await scanned(replica)
    await replica.contents.keep(owner, {"x": b"new"})
    assert await store.contents.fetch(owner, ["x"]) == {"x": b"new"}


async def test_a_lost_key_is_an_error_and_no_second_one_is_made(store, settings):
    await store.contents.keep("a", {"x": b"text"})
    (key,) = key_files(settings)
    key.unlink()
    contents = store.contents
    for use in (contents.fetch("a", ["x"]), contents.keep("a", {"y": b""}), contents.purge("a")):
        with pytest.raises(CheckFailed, match="lacks the key"):
            await use
    assert key_files(settings) == []


async def test_replicas_that_start_together_share_one_key(settings):
    async def start(n):
        async with open_mongo(settings) as store:
            await store.contents.keep("a", {f"{n}": b"text"})

    await asyncio.gather(*map(start, range(6)))
    assert len(list(settings.keyring.iterdir())) == len(key_files(settings)) == 1
    async with open_mongo(settings) as store:
        assert await store.contents.fetch("a", "012345") == dict.fromkeys("012345", b"text")


async def test_a_database_opens_only_with_its_keyring_and_a_known_format(
    store, settings, db, tmp_path
):
    await store.contents.keep("a", {"x": b"text"})
    other = tmp_path / "other"
    with pytest.raises(BadInput, match="not this database's keyring"):
        await open_and_close(settings, keyring=other)
    assert not other.exists()
    await open_and_close(settings, keyring=other, mongo_database=f"{db.name}_other")
    with pytest.raises(BadInput, match="not this database's keyring"):
        await open_and_close(settings, keyring=other)
    db.format.update_one({}, {"$inc": {"format": 1}})
    with pytest.raises(BadInput, match="later Veedor"):
        await open_and_close(settings)
    db.format.drop()
    with pytest.raises(BadInput, match="lost its `format`"):
        await open_and_close(settings)


@pytest.mark.parametrize(
    "change",
    [{"mongo_url": None}, {"keyring": None}, {"mongo_database": "a.b"}],
    ids=lambda change: next(iter(change)),
)
async def test_a_setting_that_is_missing_or_wrong_is_named(settings, change):
    with pytest.raises(BadInput, match=f"VEEDOR_{next(iter(change)).upper()}"):
        await open_and_close(settings, **change)


@pytest.mark.parametrize(
    ("login", "failure"), [("u:secret/word", BadInput), ("u:secret", OutsideFailure)]
)
async def test_a_password_is_in_no_message(mongo, settings, login, failure):
    with pytest.raises(failure, match="VEEDOR_MONGO_URL") as raised:
        await open_and_close(settings, mongo_url=mongo.url.replace("//", f"//{login}@"))
    assert "secret" not in str(raised.value)


async def test_no_text_id_or_key_rests_in_the_data_files_or_the_oplog(mongo, store, settings, db):
    # Each would shrink if it were compressed, so finding the control shows that nothing is.
    text, large, id, control = (uuid.uuid4().hex * 8 for _ in range(4))
    await store.contents.keep("a", {"x": text.encode(), "y": large.encode() * 20_000})
    await store.population.add("acme", "r1", [member("a", id=id, agent_version=control)])
    db.client.admin.command("fsync")
    oplog = db.client.local["oplog.rs"].find()
    keys = [path.read_bytes()[:32] for path in key_files(settings)]
    sought = [word.encode() for word in (text, large, id, control)] + keys
    assert len(keys) == 2
    for at_rest in (map(bson.encode, oplog), mongo.files()):
        found = {word for held in at_rest for word in sought if word in held}
        assert found == {control.encode()}


async def test_an_outage_fails_every_call_and_loses_nothing_acknowledged(mongo, store):
    await store.contents.keep("a", {"x": b"before"})
    await store.ledger.append("a", [link(0)], head(1))
    mongo.kill()
    try:
        calls = [
            store.ledger.append("a", [link(1)], head(2)),
            store.ledger.lines("a"),
            store.contents.keep("a", {"y": b"during"}),
            store.contents.fetch("a", ["x"]),
            store.population.add("acme", "r1", [member("a")]),
            scanned(store),
            # More than the driver has threads: those that queue must not wait their turn to fail.
            *(store.pending.get("kind", "acme", "n") for _ in range(200)),
        ]
        async with asyncio.timeout(40):
            failures = await asyncio.gather(*calls, return_exceptions=True)
    finally:
        mongo.start()
    assert {type(failure) for failure in failures} == {OutsideFailure}
    assert await store.contents.fetch("a", ["x"]) == {"x": b"before"}
    await store.ledger.append("a", [link(1)], head(2))
    assert await store.ledger.lines("a") == [link(0)[1], link(1)[1]]
