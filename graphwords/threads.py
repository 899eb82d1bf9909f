"""Running kernels that release the GIL on several cores."""

import ctypes
import mmap
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from itertools import pairwise
from operator import call
from typing import Any, TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")
_SMALL_BYTES, _FEW_ITEMS = 2**22, 5  # up to these, fetching memory afresh costs more than it saves
# glibc holds on to freed memory, so without this the peaks of successive steps would add up.
_return_free_memory = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def thread_count(n_jobs: int | None) -> int:
    """Threads for scikit-learn's `n_jobs`: None is one, -1 every core, -2 all but one."""
    if n_jobs is None or n_jobs >= 0:
        return n_jobs or 1
    from joblib import cpu_count

    return max(1, cpu_count() + 1 + n_jobs)


def stream_threads(
    function: Callable[[Item], Result], items: Sequence[Item], n_jobs: int | None = -1
) -> Iterator[Result]:
    """`function` of each item, in order.

    The caller's thread is one of those that work: it is awake, and has the data in its cache and memory to reuse.
    """
    if len(items) < 2 or (threads := thread_count(n_jobs)) == 1:
        yield from map(function, items)
        return
    if _return_free_memory and len(items) > _FEW_ITEMS:
        _return_free_memory(0)
    pool = ThreadPoolExecutor(threads - 1)
    try:
        futures, unseen = {index: pool.submit(function, item) for index, item in enumerate(items)}, 0
        for index in range(len(items)):
            while not futures[index].done() and (unseen := max(unseen, index)) < len(items):
                if futures[unseen].cancel():  # no other thread has started it
                    futures[unseen] = _run_here(function, items[unseen])
                unseen += 1
            yield futures.pop(index).result()
    finally:
        pool.shutdown(cancel_futures=True)


def _run_here(function: Callable[[Item], Result], item: Item) -> Future[Result]:
    """An error waits in the future, so that the first item's is the one that is raised."""
    future: Future[Result] = Future()
    try:
        future.set_result(function(item))
    except Exception as error:
        future.set_exception(error)
    return future


def map_threads(function: Callable[[Item], Result], items: Sequence[Item], n_jobs: int | None = -1) -> list[Result]:
    return list(stream_threads(function, items, n_jobs))


def together(*jobs: Callable[[], Any], n_jobs: int | None = sys.maxsize) -> list[Any]:
    """The results of jobs that run at once. Their notes reach the caller's answer.

    By default each has a thread, which suits reads that the server works on.
    """
    bound = [partial(copy_context().run, job) for job in jobs]
    return map_threads(call, bound, min(thread_count(n_jobs), len(jobs)))


def room(length: int, dtype: type) -> np.ndarray:
    """An unfilled array. A large one takes memory only where it is written, and gives it back when it is freed.

    The C allocator would keep a freed array's memory for the thread that made it.
    """
    size = length * np.dtype(dtype).itemsize
    return (
        np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), dtype)
        if size > _SMALL_BYTES
        else np.empty(length, dtype)
    )


class Joined:
    """Arrays laid end to end as they arrive, so that each can be freed at once. Unused room takes no memory."""

    def __init__(self, most: int, dtype: type) -> None:
        self._values: np.ndarray = np.empty(most, dtype)
        self._used = 0

    def add(self, part: np.ndarray) -> None:
        start, self._used = self._used, self._used + len(part)
        self._values[start : self._used] = part

    def array(self) -> np.ndarray:
        self._values.resize(self._used, refcheck=False)
        return self._values


def offsets_of(sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where each of these consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, dtype=np.int64, out=offsets[1:])
    return offsets


def chunks(offsets: np.ndarray, size: int) -> list[tuple[int, int]]:
    """Ranges of consecutive runs that hold about `size` elements each; always at least one."""
    runs = len(offsets) - 1
    if offsets[-1] <= size:
        return [(0, runs)]
    cuts = np.searchsorted(offsets, np.arange(size, offsets[-1], size))
    return list(pairwise(sorted({0, runs, *cuts.tolist()})))
