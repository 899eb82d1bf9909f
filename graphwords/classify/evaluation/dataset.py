"""Texts with their labels, and the ways to part them into training and test rows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from graphwords.classify.folds import copies, spread
from graphwords.errors import InputError
from graphwords.graph.groups import Groups
from graphwords.threads import offsets_of

MOST_LABELS = 10_000


class Split(NamedTuple):
    """Row numbers. All of `pool` joins the collection graph; `train` is its labelled part. `test` is labelled."""

    name: str
    pool: np.ndarray
    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True)
class Dataset:
    """`marks` has a row for each text and a column for each of the sorted `labels`."""

    ids: np.ndarray
    texts: list[str]
    labels: list[str]
    marks: sparse.csr_matrix

    @classmethod
    def of(cls, documents: pl.DataFrame) -> "Dataset":
        label_sets = [own or [] for own in documents["labels"].to_list()]
        labels = sorted(set(chain.from_iterable(label_sets)))
        _check(labels, sum(map(len, label_sets)))
        numbers = pl.int_range(1, pl.len() + 1).cast(pl.String)
        ids = documents.select(pl.col("id").cast(pl.String).fill_null(numbers)).to_series().to_numpy()
        return cls(ids, documents["text"].to_list(), labels, marks_of(label_sets, labels))

    @cached_property
    def is_labelled(self) -> np.ndarray:
        return np.diff(self.marks.indptr) > 0

    @property
    def has_several_labels(self) -> bool:
        return bool(self.marks.nnz > self.is_labelled.sum())

    def label_sets(self, rows: np.ndarray) -> list[list[str]]:
        return names_of(self.marks[rows], self.labels)

    def label_groups(self, rows: np.ndarray) -> Groups:
        return Groups.by_label(rows, self.label_sets(rows))[0]

    def split(self, name: str, pool: np.ndarray, test: np.ndarray) -> Split:
        return Split(name, pool, pool[self.is_labelled[pool]], test[self.is_labelled[test]])

    def folds(self, pool: np.ndarray, count: int) -> list[Split]:
        """Stratified folds of these rows, fewer if the texts are too few. Unlabelled rows are in every pool."""
        # Sorted, so that a file and its stored copy, whose rows are in another order, get the same folds.
        rows = np.array(sorted(pool[self.is_labelled[pool]].tolist(), key=self.texts.__getitem__), np.int64)
        numbers = spread(copies([self.texts[row] for row in rows]), self.label_sets(rows), count)
        tests = [np.sort(rows[numbers == number]) for number in np.unique(numbers)]
        return [self.split(str(place), np.setdiff1d(pool, test), test) for place, test in enumerate(tests, 1)]


def marks_of(label_sets: list[list[str]], labels: list[str]) -> sparse.csr_matrix:
    column = {label: place for place, label in enumerate(labels)}
    columns = [sorted({column[label] for label in own}) for own in label_sets]
    offsets = offsets_of(list(map(len, columns)))
    parts = np.ones(offsets[-1], np.int32), np.fromiter(chain.from_iterable(columns), np.int32), offsets
    return sparse.csr_matrix(parts, shape=(len(columns), len(labels)))


def names_of(marks: sparse.csr_matrix, labels: list[str]) -> list[list[str]]:
    names, offsets = [labels[column] for column in marks.indices.tolist()], marks.indptr.tolist()
    return [names[offsets[row] : offsets[row + 1]] for row in range(marks.shape[0])]


def _check(labels: list[str], uses: int) -> None:
    if not labels:
        raise InputError("No document has a label, so there is nothing to predict; name the column with --label.")
    if len(labels) == 1:
        problem = f"The only label is {labels[0]!r}, and evaluation needs at least two"
    elif len(labels) == uses:
        problem = f"Each of the {uses:,} labels has one document, so none can be both learned and tested"
    elif len(labels) > MOST_LABELS:
        problem = f"There are {len(labels):,} labels, and the limit is {MOST_LABELS:,}"
    else:
        return
    raise InputError(f"{problem}; choose another column with --label.")
