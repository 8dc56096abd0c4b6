"""What becomes of turns that come late, twice, in part, or under an id that is used again."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from veedor import clients, dead_letters, sealing
from veedor.conversation import Conversation, Turn, microseconds
from veedor.errors import CheckFailed
from veedor.events import Author
from veedor.ports import Stream
from veedor.roster import read_conversations
from veedor.sealing import Label, Piece, Sealed
from veedor.store.sqlite import open_store
from veedor.threads import open_threads
from veedor.vault import Vault, intake_of
from veedor_app.wiring import ports_for
from veedor_recorder.api import record
from veedor_redaction.api import forget_values, notice_idle, redact_sealed
from veedor_sampling.api import index

JANUARY, MARCH = datetime(2026, 1, 5, tzinfo=UTC), datetime(2026, 3, 5, tzinfo=UTC)


class Line:
    """The real handlers over a real store, with a clock that the test moves."""

    def __init__(self, store, vault):
        self.now, self.vault = MARCH, vault
        self.ports = replace(ports_for(store, store, self._here, None), clock=lambda: self.now)
        self.change_key()

    def change_key(self, key=None):
        self.key = key or X25519PrivateKey.generate()
        self.ports = replace(self.ports, stream=Stream(None, 1800, self.key.public_key(), self.key))

    async def turn(self, at, text, last=False, role="customer", started=None):
        sent = Conversation(id="t", started_at=started, turns=(Turn(role=role, text=text),))
        piece = Piece(conversation=sent, index=at, closes=last, turns=at + 1 if last else None)
        thread = sealing.key_of("t", self.vault.salt)
        await self._send("piece", piece.model_dump_json().encode(), thread)

    async def whole(self, *texts):
        turns = tuple(Turn(role="customer", text=text) for text in texts)
        await self._send("conversations", Conversation(id="t", turns=turns).to_bytes())

    async def wait(self, **time):
        self.now += timedelta(**time)
        await self.deliver(await notice_idle(self.ports))
        await forget_values(self.ports)

    async def deliver(self, messages):
        await index(await redact_sealed(messages, self.ports), self.ports)

    async def stored(self):
        members = [
            m async for page in self.ports.store.population.scan("acme", None, None) for m in page
        ]
        bodies = await read_conversations(self.vault, members)
        found = map(Conversation.model_validate_json, bodies.values())
        return {each.id: [turn.text for turn in each.turns] for each in found}

    async def _send(self, kind, body, thread=None):
        self.now += timedelta(seconds=1)
        label = Label(
            client="acme", kind=kind, records=1, received=microseconds(self.now), thread=thread
        )
        message = Sealed.around(
            [body], label, sealing.voucher(self.vault.salt), self.key.public_key()
        )
        for _ in range(2):  # As after a crash.
            await self.deliver([message])

    @staticmethod
    async def _here(work, *arguments):
        return work(*arguments)


@pytest.fixture
async def line():
    async with open_store(None) as store:
        made = Line(store, await Vault.create(store.contents, intake_of("acme"), b"salt"))
        author = Author(client="acme", chain=clients.chain_of("acme"), actor="operator")
        await record([author.propose(clients.ClientCreated(name="Acme"))], made.ports)
        yield made


@pytest.mark.parametrize("ending", ["signal", "idle"])
@pytest.mark.parametrize(
    ("first", "late", "redacted"),
    [
        ("mi contraseña es girasol77", "Probé girasol77 y funciona", "Probé [SECRET_1] y funciona"),
        ("me llamo Xiomara Quispe", "gracias xiomara", "gracias [NAME_1]"),
        (
            "a@example.com y luego bb@example.com",
            "cc@example.com o bb@example.com",
            "[EMAIL_3] o [EMAIL_2]",
        ),
        ("mi móvil es +34 612 34 56 78", "llamo al 612345678", "llamo al [PHONE_1]"),
        ("nací el 14/03/1985", "anoto 1985-03-14", "anoto [BIRTHDATE_1]"),
        ("soy Ana Ruiz", "mi marido es Pedro Ruiz", "mi marido es [NAME_2]"),
    ],
)
async def test_a_late_turn_hides_what_was_hidden_under_the_same_marker(
    line, ending, first, late, redacted
):
    await line.turn(0, first, last=ending == "signal")
    await line.wait(minutes=31 if ending == "idle" else 1)
    await line.turn(1, late, role="agent")
    await line.wait(minutes=31)
    assert (await line.stored())["t"][1] == redacted


async def test_a_day_later_nothing_is_remembered_and_a_turn_starts_another_conversation(line):
    await line.turn(0, "mi contraseña es girasol77", last=True)
    assert b"girasol" not in (await line.ports.store.pending.slips("remembered"))[0].body
    await line.wait(hours=25)
    assert await line.ports.store.pending.slips("remembered") == []
    await line.turn(0, "mi contraseña es girasol77", last=True)
    await line.turn(1, "otra cosa")
    await line.wait(minutes=31)
    assert await line.stored() == {
        "t": ["mi contraseña es [SECRET_1]"],
        "t~2026-03-06T01:00:03Z": ["(missing turn)", "otra cosa"],
    }


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize(
    ("started", "expected"),
    [
        (
            MARCH,
            {
                "t": ["viejo 0", "viejo 1", "viejo 2"],
                "t~2026-03-05T00:00:00Z": ["nuevo 0", "nuevo 1"],
            },
        ),
        (JANUARY, {"t": ["nuevo 0", "nuevo 1"]}),
    ],
    ids=["another day", "the same day"],
)
async def test_an_id_used_again_never_mixes_two_conversations(line, order, started, expected):
    for at in range(3):
        await line.turn(at, f"viejo {at}", last=at == 2, started=JANUARY)
    for at in order:
        await line.turn(at, f"nuevo {at}", last=at == 1, started=started)
    assert await line.stored() == expected


async def test_a_corrected_turn_takes_its_place(line):
    for at, text in [(0, "uno"), (1, "dso"), (2, "tres"), (1, "dos")]:
        await line.turn(at, text, last=at == 2)
    await line.wait(minutes=31)
    assert await line.stored() == {"t": ["uno", "dos", "tres"]}


async def test_a_stray_turn_does_not_replace_a_whole_conversation(line):
    await line.whole("uno", "dos")
    await line.turn(2, "tres")
    await line.wait(minutes=31)
    stored = await line.stored()
    assert (stored["t"], len(stored)) == (["uno", "dos"], 2)


async def test_a_turn_that_never_came_leaves_its_mark_until_it_does(line):
    await line.turn(0, "uno")
    await line.turn(2, "tres", last=True)
    assert await line.stored() == {}
    await line.wait(minutes=31)
    assert await line.stored() == {"t": ["uno", "(missing turn)", "tres"]}
    await line.turn(1, "dos")
    await line.wait(minutes=31)
    assert await line.stored() == {"t": ["uno", "dos", "tres"]}


async def test_turns_cannot_add_up_to_more_than_a_whole_conversation_may(line):
    await line.turn(0, "x" * 500_000)
    with pytest.raises(CheckFailed, match="over 900,000 bytes"):
        await line.turn(1, "y" * 500_000)


async def test_turns_that_cannot_be_unsealed_become_dead_letters_once_and_can_be_sent_again(line):
    store, old = line.ports.store, line.key
    await line.turn(0, "uno")
    await line.turn(1, "dos")
    line.change_key()
    for _ in range(2):
        await line.wait(minutes=31)
    letters = await dead_letters.letters(store, "acme")
    assert ([letter.records for letter in letters], await open_threads(store.pending)) == (
        [1, 1],
        [],
    )
    line.change_key(old)
    await line.deliver(
        [Sealed.parse((await dead_letters.message_of(store, x)).body) for x in letters]
    )
    await line.wait(minutes=1)
    assert await line.stored() == {"t": ["uno", "dos"]}
