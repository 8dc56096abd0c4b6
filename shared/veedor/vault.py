"""One owner's contents, named by digests that are keyed with the owner's salt.

A purge takes the salt too, so what stays in a chain cannot be matched against a guess.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from veedor.canonical import keyed
from veedor.errors import CheckFailed
from veedor.store import Contents

_SALT = "salt"


@dataclass(frozen=True)
class Vault:
    contents: Contents
    owner: str
    salt: bytes = field(repr=False)

    @classmethod
    async def create(cls, contents: Contents, owner: str, salt: bytes) -> Self:
        """An owner that has a salt already keeps it."""
        await contents.keep(owner, {_SALT: salt})
        return await cls.open(contents, owner)

    @classmethod
    async def open(cls, contents: Contents, owner: str) -> Self:
        found = await contents.fetch(owner, [_SALT])
        if not found:
            raise CheckFailed(f"the contents of {owner} are not in the store; were they purged?")
        return cls(contents, owner, found[_SALT])

    def reference(self, body: bytes) -> str:
        return keyed(self.salt, body)

    async def put(self, body: bytes) -> str:
        return (await self.put_all([body]))[0]

    async def put_all(self, bodies: Sequence[bytes]) -> list[str]:
        references = [self.reference(body) for body in bodies]
        await self.contents.keep(self.owner, dict(zip(references, bodies, strict=True)))
        return references

    async def get(self, reference: str) -> bytes:
        return (await self.get_all([reference]))[reference]

    async def get_all(self, references: Iterable[str]) -> dict[str, bytes]:
        wanted = set(references)
        found = await self.contents.fetch(self.owner, wanted)
        for reference in wanted:
            if reference not in found or self.reference(found[reference]) != reference:
                raise CheckFailed(f"content {reference} of {self.owner} is missing or damaged")
        return found


def intake_of(client: str) -> str:
    """The owner of the conversations that a client has sent."""
    return f"client:{client}"
