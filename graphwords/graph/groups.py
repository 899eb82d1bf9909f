"""Which documents make each graph."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from graphwords.threads import offsets_of


@dataclass(frozen=True)
class Groups:
    """Graph `g` is the union of the documents `members[offsets[g]:offsets[g + 1]]`."""

    members: np.ndarray
    offsets: np.ndarray

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @classmethod
    def each(cls, rows: np.ndarray) -> "Groups":
        """A graph for each of these documents."""
        return cls(np.asarray(rows, np.int64), np.arange(len(rows) + 1))

    @classmethod
    def union(cls, rows: np.ndarray) -> "Groups":
        """One graph of all these documents."""
        return cls(np.asarray(rows, np.int64), np.array([0, len(rows)]))

    @classmethod
    def by_label(cls, rows: np.ndarray, labels: Iterable[Iterable[Hashable]]) -> tuple["Groups", list]:
        """A graph for each label, and the labels in that order; `labels` has those of each row."""
        members: dict[Hashable, list[int]] = {}
        for row, own in zip(rows.tolist(), labels, strict=True):
            for label in own:
                documents = members.setdefault(label, [])
                if not documents or documents[-1] != row:
                    documents.append(row)
        flat = np.array([row for documents in members.values() for row in documents], np.int64)
        return cls(flat, offsets_of(list(map(len, members.values())))), list(members)

    def part(self, first: int, last: int) -> "Groups":
        offsets = self.offsets[first : last + 1]
        return Groups(self.members[offsets[0] : offsets[-1]], offsets - offsets[0])
