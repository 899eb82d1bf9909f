"""Running kernels that release the GIL on several cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count(n_jobs: int | None) -> int:
    """Threads for scikit-learn's `n_jobs`: None is one, -1 every core, -2 all but one."""
    if n_jobs is None or n_jobs >= 0:
        return n_jobs or 1
    from joblib import cpu_count

    return max(1, cpu_count() + 1 + n_jobs)


def map_threads(function: Callable[[Item], Result], items: Sequence[Item], n_jobs: int | None = -1) -> list[Result]:
    """`function` of each item, in order. One item runs on the caller's thread, so small inputs pay for no pool."""
    if len(items) < 2 or (threads := thread_count(n_jobs)) == 1:
        return [function(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


def offsets_of(sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where each of these consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def chunks(offsets: np.ndarray, size: int) -> list[tuple[int, int]]:
    """Ranges of consecutive runs that hold about `size` elements each; always at least one."""
    runs = len(offsets) - 1
    if offsets[-1] <= size:
        return [(0, runs)]
    cuts = np.searchsorted(offsets, np.arange(size, offsets[-1], size))
    return list(pairwise(sorted({0, runs, *cuts.tolist()})))
