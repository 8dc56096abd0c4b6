import gzip
import json
import re

from tests.redaction.chats import redacted

PREFIXES = {"user": "", "assistant": "A: ", "tool": "RESULT: "}


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def lines(messages):
    for message in messages:
        if message["role"] in PREFIXES and message.get("content"):
            yield PREFIXES[message["role"]] + message["content"]
        for call in message.get("tool_calls") or ():
            yield f"CALL: {call['function']['name']} {call['function']['arguments']}"


def test_no_airline_customer_survives_and_flights_and_amounts_do(public_data):
    users = load(public_data / "tau-bench/airline-users.json.gz")
    chats = [list(lines(c["traj"])) for c in load(public_data / "tau-bench/gpt-4o-airline.json.gz")]
    before = "\n".join(line for each in chats for line in each)
    after = "\n".join(text for each in chats for text in redacted(*each))
    words = set(re.findall(r"[A-Za-z]+", after))
    for user_id, user in users.items():
        people = [{**user["name"], "dob": user["dob"]}, *user["saved_passengers"]]
        names = {person[part] for person in people for part in ("first_name", "last_name")}
        assert not words & (names | {name.lower() for name in names})
        if user_id in before:
            values = [user_id, user["email"], user["address"]["address1"]]
            assert not [v for v in values + [person["dob"] for person in people] if v in after]
    for needed in (r"HAT\d{3}", r"\$\d+", r"2024-\d\d-\d\d", "gift_card_", "credit_card_"):
        assert re.findall(needed, after) == re.findall(needed, before)
