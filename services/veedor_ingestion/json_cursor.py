"""A position in a JSON document that is decoded one value at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from veedor.errors import BadInput
from veedor_ingestion.json_text import DECODER
from veedor_ingestion.records import MAX_RECORD, file_fault

_SPACE = re.compile(r"[ \t\n\ufeff]*")
_LONGEST_TOKEN = len("\\ud83d\\ude00")
CUT_OFF = "The JSON ends too soon: the file is cut off."


def ran_out(error: json.JSONDecodeError) -> bool:
    """Whether more text could mend the fault."""
    return error.msg.startswith("Unterminated") or len(error.doc) - error.pos <= _LONGEST_TOKEN


def invalid(error: ValueError | RecursionError) -> str:
    if isinstance(error, json.JSONDecodeError):
        # The decoder's messages are fixed phrases, and quote nothing from the text.
        return f"The JSON is not valid ({error.msg.removesuffix(' at').lower()})."
    return "The JSON is nested too deeply, or holds a number that is too long."


class Cursor:
    def __init__(self, text: Iterable[str], name: str, line: int = 1) -> None:
        self.name, self.line = name, line
        self.offset = 0
        self._source = iter(text)
        self._buffer, self._at = "", 0

    def fault(self, cause: str) -> BadInput:
        return file_fault(self.name, self.line, cause)

    def peek(self) -> str:
        """The next character that is not white space; empty at the end of the text."""
        while True:
            space = _SPACE.match(self._buffer, self._at)
            self._advance(space.end() if space else self._at)
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                if ran_out(error) and self._fill():
                    continue
                self._advance(error.pos)
                cut = ran_out(error) and not self._buffer.rstrip().endswith(("]", "}"))
                raise self.fault(CUT_OFF if cut or not self.peek() else invalid(error)) from None
            except (ValueError, RecursionError) as error:
                raise self.fault(invalid(error)) from None
            # A number that reaches the end of the buffer may go on in the next piece.
            if len(self._buffer) - end > 2 or not self._fill():
                self._advance(end)
                return value

    def elements(self) -> Iterator[tuple[int, Any]]:
        """The values of the array that starts here, each with its line."""
        for _ in self._entries("[", "]"):
            yield self.line, self.value()

    def keys(self) -> Iterator[str]:
        """The keys of the object that starts here. The caller takes each one's value."""
        for _ in self._entries("{", "}"):
            self._expect('"')
            key = self.value()
            self._take(":")
            yield key

    def rest(self) -> Iterator[str]:
        yield self._buffer[self._at :]
        yield from self._source

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        while True:
            self.peek()
            yield
            if self._take("," + closing) == closing:
                return

    def _expect(self, allowed: str) -> str:
        if not (found := self.peek()):
            raise self.fault(CUT_OFF)
        if found not in allowed:
            wanted = " or ".join(f"'{sign}'" for sign in allowed)
            raise self.fault(f"The JSON is not valid (expecting {wanted}).")
        return found

    def _take(self, allowed: str) -> str:
        found = self._expect(allowed)
        self._advance(self._at + 1)
        return found

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self.offset += to - self._at
        self._at = to

    def check_size(self, size: int) -> None:
        if size > MAX_RECORD:
            raise self.fault(
                f"One JSON value is longer than {MAX_RECORD:,} characters, "
                "and is not a list of conversations in a known format."
            )

    def _fill(self) -> bool:
        """At least doubles what is unread, so that a long value costs time in proportion."""
        unread = self._buffer[self._at :]
        self.check_size(len(unread))
        pieces, size = [unread], 0
        for piece in self._source:
            pieces.append(piece)
            size += len(piece)
            if size > len(unread):
                break
        if size:
            self._buffer, self._at = "".join(pieces), 0
        return size > 0
