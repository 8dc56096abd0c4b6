"""The handler of `conversations.redacted`. It asks no model, and leaves no dead letter."""

from collections.abc import Sequence

from veedor.events import ConversationsRedacted
from veedor.ports import Ports
from veedor.roster import read_conversations, read_roster
from veedor.store import Member
from veedor_monitoring.apart import passing_over
from veedor_monitoring.board import Board, Observation
from veedor_monitoring.observing import Observer
from veedor_monitoring.passed import note_uncounted
from veedor_monitoring.plan import Watched, keep_names

_FIRST_IN = "monitoring/first/"


def parse(body: bytes) -> ConversationsRedacted | None:
    """Sampling reads the same topic, and makes the dead letter of what cannot be read."""
    try:
        return ConversationsRedacted.model_validate_json(body)
    except ValueError:
        return None


async def watch(events: Sequence[ConversationsRedacted | None], ports: Ports) -> list[object]:
    rosters: dict[str, dict[str, int]] = {}
    for event in filter(None, events):
        rosters.setdefault(event.client, {})[event.roster] = event.records
    for client, listed in rosters.items():
        with passing_over(client, "a batch"):
            if watched := await Watched.load(ports.store, client):
                with passing_over(client, "a batch"):
                    await _count(watched, list(listed), ports)
                await note_uncounted(watched.keeper, listed, ports.clock().date())
    return []


async def _count(watched: Watched, rosters: Sequence[str], ports: Ports) -> None:
    keeper, today, seen = watched.keeper, ports.clock().date(), {}
    for roster in await keeper.uncounted(rosters):
        with passing_over(watched.client, "a batch"):
            seen[roster] = await _observations(watched, roster, ports)

    def take(board: Board) -> None:
        board.follow(watched.measures, watched.state.relearn)
        for roster in board.batches:
            for observation in seen[roster]:
                board.observe(observation, today)

    async def step(board: Board) -> None:
        board.batches = await keeper.uncounted(seen)
        await ports.cpu(take, board)

    await keeper.begin()
    await keeper.change(step)


async def _observations(watched: Watched, roster: str, ports: Ports) -> list[Observation]:
    vault, share = watched.vault, watched.settings.model_share
    members = await _first_seen(watched, roster)
    observer = Observer(watched.plan, watched.criteria, vault.salt, share, ports.clock().date())
    bodies = await read_conversations(vault, members)
    observations, names = await ports.cpu(observer.read, members, bodies)
    await keep_names(vault, names)
    return observations


async def _first_seen(watched: Watched, roster: str) -> list[Member]:
    """A content is written once, so of the rosters that list a conversation just one gets it."""
    vault, ours = watched.vault, roster[:16].encode()
    listed: dict[str, Member] = {}
    for member in await read_roster(vault, roster):
        if member.has_agent_turn:
            listed.setdefault(_FIRST_IN + member.key, member)
    await vault.contents.keep(vault.owner, dict.fromkeys(listed, ours))
    claims = await vault.contents.fetch(vault.owner, listed)
    return [member for name, member in listed.items() if claims.get(name) == ours]
