"""The demo's files, and one run of its generator that the tests share."""

from functools import cache
from pathlib import Path

from examples.demo import generate
from veedor.conversation import Conversation

DEMO = Path(generate.__file__).parent


@cache
def chats():
    """Pairs of a conversation and the truth about it."""
    return [
        (Conversation.model_validate(conversation), truth)
        for conversation, truth in generate.conversations(2000, "tests")
    ]


def everything_in(conversation):
    texts = (turn.text for turn in conversation.turns)
    return "\n".join([conversation.id, *conversation.metadata.values(), *texts])
