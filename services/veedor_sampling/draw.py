"""The draw. It ranks by a keyed hash, so neither input order nor a library's version moves it."""

import heapq
import hmac
from collections.abc import Iterable, Mapping

from veedor.canonical import digest
from veedor.facts import Item, SampleDrawn
from veedor.method import Method
from veedor_sampling.design import Cell, adverse_size, reached_margin, stratify, stratum_of
from veedor_sampling.manifest import Line

VERSION = "1"
ALGORITHM = f"hmac-sha256-rank/{VERSION}"

_Ranked = tuple[bytes, str, Line]


def rank(seed: str, conversation_id: str) -> bytes:
    return hmac.digest(seed.encode(), conversation_id.encode(), "sha256")


def is_control(seed: str, conversation_id: str, method: Method) -> bool:
    # A key of its own, because a drawn conversation's rank is low by construction.
    draw = int.from_bytes(rank(f"control:{seed}", conversation_id)[:8])
    return draw < method.control_share * 2**64


class Draw:
    """Takes the manifest part by part, and holds only the lowest ranks seen so far."""

    def __init__(self, cells: Mapping[Cell, int], seed: str, method: Method) -> None:
        self._seed, self._method = seed, method
        self._strata = stratify(cells, method)
        self._stratum = {cell: stratum_of(cell, self._strata) for cell in cells}
        self._size = sum(stratum.drawn for stratum in self._strata)
        self._adverse_size = adverse_size(self._size, method)
        self._lowest: list[list[_Ranked]] = [[] for _ in self._strata]
        self._lowest_flagged: list[_Ranked] = []
        self._flagged = 0

    def take(self, lines: Iterable[Line]) -> None:
        for line in lines:
            ranked = (rank(self._seed, line.id), line.id, line)
            self._lowest[self._stratum[line.cell]].append(ranked)
            if line.flagged:
                self._flagged += 1
                self._lowest_flagged.append(ranked)
        self._lowest = [
            heapq.nsmallest(stratum.drawn, held)
            for stratum, held in zip(self._strata, self._lowest, strict=True)
        ]
        # Any of these may turn out to be in the representative draw.
        enough = self._size + self._adverse_size
        self._lowest_flagged = heapq.nsmallest(enough, self._lowest_flagged)

    def result(self) -> tuple[SampleDrawn, list[Item]]:
        """The record, and the items: the representative ones by id, then the adverse ones."""
        drawn = {line.id: line for held in self._lowest for *_, line in held}
        others = [line for *_, line in self._lowest_flagged if line.id not in drawn]
        adverse = sorted(others[: self._adverse_size], key=lambda line: line.id)
        ids = sorted(drawn)
        items = [_item(drawn[each], self._stratum[drawn[each].cell]) for each in ids]
        items += [_item(line, None) for line in adverse]
        record = SampleDrawn(
            size=len(ids),
            census=all(stratum.drawn == stratum.population for stratum in self._strata),
            reached_margin=reached_margin(self._strata, self._method),
            algorithm=ALGORITHM,
            strata=self._strata,
            ids_sha256=digest(ids),
            flagged=self._flagged,
            flagged_in_sample=sum(line.flagged for line in drawn.values()),
            adverse=len(adverse),
        )
        return record, items


def _item(line: Line, stratum: int | None) -> Item:
    return Item(id=line.id, digest=line.digest, agent_version=line.cell[0], stratum=stratum)
