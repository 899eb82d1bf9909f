"""Which documents make each graph."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from itertools import chain, count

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
    def by_label(cls, rows: np.ndarray, labels: Iterable[Collection[Hashable]]) -> tuple["Groups", list]:
        """A graph for each label, and the labels in that order; `labels` has the distinct ones of each row."""
        labels = list(labels)
        flat = list(chain.from_iterable(labels))
        graph_of = dict(zip(dict.fromkeys(flat), count()))
        graphs = np.fromiter(map(graph_of.__getitem__, flat), np.int64, len(flat))
        members = np.repeat(rows, np.fromiter(map(len, labels), np.int64, len(labels))).astype(np.int64)
        order = np.argsort(graphs.astype(np.min_scalar_type(len(graph_of))), kind="stable")  # a radix sort, if small
        offsets = offsets_of(np.bincount(graphs, minlength=len(graph_of)))
        return cls(members[order], offsets), list(graph_of)

    def part(self, first: int, last: int) -> "Groups":
        offsets = self.offsets[first : last + 1]
        return Groups(self.members[offsets[0] : offsets[-1]], offsets - offsets[0])
