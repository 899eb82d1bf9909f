"""Partitions of texts as Dask tasks, and the ways to combine what is computed from them."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, NamedTuple

import dask.array as da
import numpy as np
from dask import delayed
from dask.delayed import Delayed
from scipy import sparse

from graphwords.classify.inputs import as_label_sets, as_texts
from graphwords.errors import InputError

_MERGED_AT_ONCE = 4
_ALIGN = "take the texts and the labels from one Dask DataFrame"


class Part(NamedTuple):
    """One partition's texts, and the distinct labels of each."""

    texts: list[str]
    labels: list[tuple[Hashable, ...]]


def parts_of(texts: Any, labels: Any = None) -> list[Delayed]:
    """A task that gives a `Part` for each partition of a Dask series, or of a Dask table of text columns."""
    if not hasattr(texts, "divisions"):
        raise InputError(f"Expected a Dask series of texts, not a Dask {type(texts).__name__}; convert it to one.")
    if labels is not None and not (hasattr(labels, "divisions") and labels.npartitions == texts.npartitions):
        raise InputError(f"The labels must be a Dask series with the texts' {texts.npartitions} partitions; {_ALIGN}.")
    # The optimiser joins small files by the size of the columns read, so it would partition the two differently.
    pieces = texts.to_delayed(optimize_graph=False)
    targets = [None] * len(pieces) if labels is None else labels.to_delayed(optimize_graph=False)
    return list(map(delayed(_part), pieces, targets, count()))


def shared(value: Any) -> Delayed:
    """A value that many tasks use. It is sent once, and unlike scattered data it outlives any worker."""
    return delayed(value, traverse=False)


def merged(merge: Callable[[list[Any]], Any], tasks: list[Delayed]) -> Delayed:
    """`merge` over a tree, so that no task holds more than a few results."""
    while len(tasks) > 1:
        starts = range(0, len(tasks), _MERGED_AT_ONCE)
        tasks = [delayed(merge)(tasks[start : start + _MERGED_AT_ONCE]) for start in starts]
    return tasks[0]


def stacked(blocks: list[Delayed], columns: int, dtype: Any) -> da.Array:
    """Tasks that each give a CSR matrix, as one array. As is usual in Dask, its height is unknown until computed."""
    meta = sparse.csr_matrix((0, 0), dtype=dtype)
    return da.concatenate([da.from_delayed(block, (np.nan, columns), meta=meta) for block in blocks])


def _part(texts: Any, labels: Any, number: int) -> Part:
    try:
        if labels is None:
            return Part(as_texts(texts), [()] * len(texts))
        if not labels.index.equals(texts.index):
            raise InputError(f"The labels have another index than the texts; {_ALIGN}.")
        return Part(as_texts(texts), as_label_sets(labels, len(texts)))
    except InputError as error:
        raise InputError(f"Partition {number}: {error}") from None
