"""Make a new MongoDB a replica set of one node, with two users. It can be run again.

It runs on the node's own loopback. Its argument is the HOST:PORT that the services know it by.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pymongo import MongoClient
from pymongo.errors import ConnectionFailure, OperationFailure

Client = MongoClient[dict[str, Any]]
_SECONDS = 120
_UNAUTHORIZED, _WRONG_PASSWORD, _ALREADY_INITIATED = 13, 18, 23


def set_up(member: str, root_password: str, password: str) -> None:
    url = f"mongodb://127.0.0.1:{member.rpartition(':')[2]}/?directConnection=true"
    with Client(url, serverSelectionTimeoutMS=1000) as anyone:
        _wait(lambda: bool(anyone.admin.command("hello")))
        if anyone.admin.command("hello").get("isreplicaset"):
            _if_new(anyone, "replSetInitiate", {"_id": "veedor", "members": [_only(member)]})
        _wait(lambda: bool(anyone.admin.command("hello")["isWritablePrimary"]))
        _if_new(anyone, "createUser", "root", pwd=root_password, roles=["root"])
    with Client(url, username="root", password=root_password) as root:
        known = root.admin.command("usersInfo", "veedor")["users"]
        roles = [{"role": "readWrite", "db": "veedor"}]
        action = "updateUser" if known else "createUser"
        root.admin.command(action, "veedor", pwd=password, roles=roles)


def _only(member: str) -> dict[str, object]:
    return {"_id": 0, "host": member}


def _if_new(client: Client, command: str, value: object, **options: Any) -> None:
    """Once there is a user, MongoDB takes no such command without a password."""
    try:
        client.admin.command(command, value, **options)
    except OperationFailure as error:
        if error.code not in (_UNAUTHORIZED, _ALREADY_INITIATED):
            raise


def _wait(is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionFailure):
            if is_done():
                return
        time.sleep(0.2)
    sys.exit(f"Error: MongoDB was not ready in {_SECONDS} s")


if __name__ == "__main__":
    try:
        set_up(sys.argv[1], os.environ["MONGO_ROOT_PASSWORD"], os.environ["MONGO_PASSWORD"])
    except OperationFailure as refusal:
        if refusal.code != _WRONG_PASSWORD:
            raise
        sys.exit("Error: MONGO_ROOT_PASSWORD is not the one that this volume was set up with")
