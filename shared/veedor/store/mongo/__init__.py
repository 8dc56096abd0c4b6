"""The cluster's store.

`contents`, `pending` and `format` are primary, and are backed up along with the keyring.
`events`, `heads` and `members` are derived: they can be dropped and filled again.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from veedor.errors import BadInput
from veedor.settings import Settings
from veedor.store import Store
from veedor.store.keyring import Keyring
from veedor.store.mongo.contents import MongoContents
from veedor.store.mongo.driver import Database, Document, answer, connect, insert_new
from veedor.store.mongo.ledger import MongoLedger
from veedor.store.mongo.pending import MongoPending
from veedor.store.mongo.population import MongoPopulation

FORMAT = 1
DERIVED = ("events", "heads", "members")
_STAMP = {"_id": "veedor"}


@asynccontextmanager
async def open_mongo(settings: Settings) -> AsyncIterator[Store]:
    if settings.mongo_url is None:
        raise BadInput("VEEDOR_MONGO_URL: a cluster needs the address of MongoDB")
    if settings.keyring is None:
        raise BadInput("VEEDOR_KEYRING: a cluster needs a folder of keys that all services share")
    async with connect(settings.mongo_url.get_secret_value(), settings.mongo_database) as db:
        keyring = await _keyring_of(db, settings.keyring.expanduser())
        ledger = MongoLedger(db["heads"], db["events"])
        contents = MongoContents(db["contents"], keyring)
        population = MongoPopulation(db["members"], contents)
        pending = MongoPending(db["pending"])
        for part in (ledger, contents, population, pending):
            await part.prepare()
        yield Store(ledger, contents, population, pending)


async def _keyring_of(db: Database, root: Path) -> Keyring:
    # Asked first, since another replica may stamp the database and write between the two.
    in_use = await answer(db["contents"].find_one({}, ["_id"]))
    stamp = await answer(db["format"].find_one(_STAMP))
    if stamp is None and in_use:
        raise BadInput(
            f"the database {db.name} has contents but has lost its `format` collection, "
            "which names its keyring; restore it from a backup"
        )
    stamp = stamp or await _stamp(db, root)
    if (found := stamp["format"]) > FORMAT:
        raise BadInput(f"the database {db.name} was written by a later Veedor (format {found})")
    return await asyncio.to_thread(Keyring.open, root, stamp["keyring"])


async def _stamp(db: Database, root: Path) -> Document:
    """Each replica that finds a new database offers a keyring, and the first offer stands."""
    offer = (await asyncio.to_thread(Keyring.create, root)).folder
    await insert_new(db["format"], [{**_STAMP, "format": FORMAT, "keyring": offer.name}])
    (stamp,) = await answer(db["format"].find(_STAMP).to_list(1))
    if stamp["keyring"] != offer.name:
        await asyncio.to_thread(offer.rmdir)
    return dict(stamp)
