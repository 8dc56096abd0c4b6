import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from veedor.conversation import Conversation, Turn


@given(st.text(), st.dictionaries(st.text(), st.text(), min_size=1), st.integers(0, 2**31 - 1))
def test_a_conversation_s_bytes_are_rfc_8785_and_read_back(text, metadata, message):
    turn = Turn(role="agent", text=text, message=message)
    conversation = Conversation(id=text, metadata=metadata, turns=(turn,))
    expected = rfc8785.dumps(conversation.model_dump(mode="json", exclude_none=True))
    assert conversation.to_bytes() == expected
    assert Conversation.model_validate_json(expected) == conversation
