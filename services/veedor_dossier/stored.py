"""Reading a finished dossier back, with the conversations that its page shows."""

from veedor import facts
from veedor.conversation import Conversation
from veedor.store import Store, read_events
from veedor.vault import Vault
from veedor_dossier.content import Dossier


async def latest_dossier(store: Store, chain: str) -> bytes:
    """The bytes of dossier.json."""
    *_, drafted = await read_events(store.ledger, chain, types=[facts.DossierDrafted.TYPE])
    return await (await Vault.open(store.contents, chain)).get(drafted.contents["dossier"])


async def quoted_conversations(store: Store, dossier: Dossier) -> dict[str, Conversation]:
    content, chain = dossier.content, dossier.content.ledger.chain
    quoted = {finding.conversation for finding in (*content.findings, *content.adverse.findings)}
    requests = await read_events(store.ledger, chain, types=[facts.RulesRequested.TYPE])
    first = sum(draw.size + draw.adverse for draw in content.voided_draws)
    stored = {(request.item or 0) - first: request.contents["conversation"] for request in requests}
    wanted = {
        row.id: stored[at] for at, row in enumerate(content.conversations) if row.id in quoted
    }
    bodies = await (await Vault.open(store.contents, chain)).get_all(wanted.values())
    return {name: Conversation.model_validate_json(bodies[wanted[name]]) for name in wanted}
