"""How a batch of redacted conversations rests in the content store."""

from collections.abc import Sequence

import orjson

from veedor.canonical import sha256
from veedor.conversation import Conversation
from veedor.events import ConversationsRedacted
from veedor.store import Member
from veedor.vault import Vault

FORMAT = 1
_LISTED = "roster:"


class Batch:
    """Conversations as JSON Lines, and a member for each."""

    def __init__(self, redactor: str | None = None) -> None:
        self.redactor = redactor
        self.lines: list[bytes] = []
        self.members: list[Member] = []

    def add(
        self, conversation: Conversation, key: str, fingerprint: str, place: str, received: int = 0
    ) -> None:
        line = conversation.to_bytes()
        started = conversation.started_at
        member = Member(
            key=key,
            fingerprint=fingerprint,
            digest=sha256(line),
            id=conversation.id,
            agent=conversation.agent,
            channel=conversation.channel,
            agent_version=conversation.agent_version,
            started=int(started.timestamp() // 1) if started else None,
            flagged=conversation.flagged,
            has_agent_turn=conversation.has_agent_turn,
            batch="",
            position=len(self.lines),
            place=place,
            received=received,
        )
        self.lines.append(line)
        self.members.append(member)

    async def save(self, vault: Vault, client: str) -> ConversationsRedacted:
        lines = b"\n".join(self.lines)
        batch = vault.reference(lines)
        members = [tuple(member._replace(batch=batch)) for member in self.members]
        listed = orjson.dumps({"format": FORMAT, "redactor": self.redactor, "members": members})
        roster = vault.reference(listed)
        await vault.contents.keep(vault.owner, {batch: lines, roster: listed})
        # Last, so that a rebuild finds only what is whole.
        await vault.contents.keep(vault.owner, {_LISTED + roster: b""})
        return ConversationsRedacted(client=client, roster=roster, records=len(members))


async def rosters_in(vault: Vault) -> list[str]:
    names = await vault.contents.names(vault.owner, _LISTED)
    return [name.removeprefix(_LISTED) for name in names]


async def read_roster(vault: Vault, roster: str) -> list[Member]:
    return [Member._make(row) for row in orjson.loads(await vault.get(roster))["members"]]


async def read_conversations(vault: Vault, members: Sequence[Member]) -> dict[str, bytes]:
    """By digest. Batches are read one at a time, as a sample may touch hundreds."""
    batches: dict[str, list[Member]] = {}
    for member in members:
        batches.setdefault(member.batch, []).append(member)
    found: dict[str, bytes] = {}
    for batch, wanted in batches.items():
        lines = (await vault.get(batch)).split(b"\n")
        found |= {member.digest: lines[member.position] for member in wanted}
    return found


def numbered(conversation_id: str, copy: int) -> str:
    """Conversations that redaction left identical, id and all, are told apart by a number."""
    return conversation_id if copy == 1 else f"{conversation_id}-{copy}"
