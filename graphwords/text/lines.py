"""Many strings as the lines of one array of UTF-8 bytes, with no Python object for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from graphwords.threads import offsets_of

Array = np.ndarray
NEWLINE = 10
PADDING = 16  # bytes after the last line, so that a kernel may read that many from any place
_FEW = 12  # lines that are quicker sorted by insertion


class Lines(NamedTuple):
    """Line `n` is `data[bounds[n]:bounds[n + 1]]`, the last of which is a newline."""

    data: Array
    bounds: Array

    @classmethod
    def of(cls, parts: Sequence[bytes | memoryview]) -> "Lines":
        """A line for each part, which may have newlines of its own."""
        return cls(_padded(b"\n", parts), offsets_of(np.fromiter(map(len, parts), np.int64, len(parts)) + 1))

    @classmethod
    def split(cls, parts: Sequence[bytes | memoryview]) -> "Lines":
        """The lines in some parts that end with a newline each."""
        data = _padded(b"", parts)
        return cls(data, np.concatenate(([0], (data[:-PADDING] == NEWLINE).nonzero()[0] + 1)))

    def replaced(self, rows: Array, parts: Sequence[bytes]) -> "Lines":
        """With these parts in place of some lines, whose rows ascend."""
        data, bounds, sizes = self.data.data, self.bounds, np.diff(self.bounds)
        sizes[rows] = [len(part) + 1 for part in parts]
        starts, ends = [0, *(bounds[rows + 1] - 1).tolist()], [*bounds[rows].tolist(), bounds[-1]]
        joined: list[bytes | memoryview] = []
        for start, end, part in zip(starts, ends, [*parts, b""], strict=True):
            joined += data[start:end], part
        return Lines(_padded(b"", joined), offsets_of(sizes))

    def chosen(self, rows: Array) -> memoryview:
        """These lines, end to end."""
        return _chosen(*self, rows).data

    def sorted(self) -> tuple[Array, list[str]]:
        """Each line's place in sorted order, and the sorted lines. They are distinct, and hold no byte below 11."""
        order, places = _sort(*self)
        return places, decoded(self.chosen(order)).split("\n")[:-1]


def encoded(texts: Sequence[str]) -> list[bytes]:
    try:
        return list(map(str.encode, texts))  # three times as quick on short texts
    except UnicodeEncodeError:
        return [text.encode("utf-8", "surrogatepass") for text in texts]


def decoded(data: memoryview) -> str:
    return str(data, "utf-8", "surrogatepass")


def _padded(between: bytes, parts: Sequence[bytes | memoryview]) -> Array:
    return np.frombuffer(bytearray(between).join([*parts, b"\n" * PADDING]), np.uint8)


@njit(nogil=True, cache=True)
def _chosen(data: Array, bounds: Array, rows: Array) -> Array:
    size = 0
    for row in rows:
        size += bounds[row + 1] - bounds[row]
    found, used = np.empty(size + PADDING, np.uint8), 0
    for row in rows:
        start, length = bounds[row], bounds[row + 1] - bounds[row]
        for step in range(0, length, PADDING):  # too many bytes, so that the loop's end can be predicted
            for byte in range(PADDING):
                found[np.uint64(used + step + byte)] = data[np.uint64(start + step + byte)]
        used += length
    return found[:size]


@njit(nogil=True, cache=True)
def _sort(data: Array, bounds: Array) -> tuple[Array, Array]:
    """The lines in order, and each one's place in it. UTF-8 sorts as its text does. O(bytes).

    A radix sort from the first byte on: `tied` holds the stretches of `order` whose lines agree up to some depth.
    """
    size = len(bounds) - 1
    order, moved, byte_of = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.uint8)
    tied, ends, places = np.empty((size + 1, 3), np.int64), np.zeros(256, np.int64), np.empty(size, np.int32)
    for row in range(size):
        order[row] = row
    tied[0, 0], tied[0, 1], tied[0, 2], waiting = 0, size, 0, 1
    while waiting:
        waiting -= 1
        first, last, depth = tied[waiting, 0], tied[waiting, 1], tied[waiting, 2]
        if last - first <= _FEW:
            for at in range(first + 1, last):
                row, place = order[np.uint64(at)], at
                while place > first:
                    own = np.uint64(bounds[np.uint64(row)] + depth)
                    other = np.uint64(bounds[np.uint64(order[np.uint64(place - 1)])] + depth)
                    while data[own] == data[other]:
                        own, other = own + np.uint64(1), other + np.uint64(1)
                    if data[own] > data[other]:
                        break
                    order[np.uint64(place)] = order[np.uint64(place - 1)]
                    place -= 1
                order[np.uint64(place)] = row
            continue
        lowest, highest = 255, 0
        for at in range(np.uint64(first), np.uint64(last)):
            moved[at] = order[at]
            byte_of[at] = byte = data[np.uint64(bounds[np.uint64(order[at])] + depth)]
            ends[byte] += 1
            lowest, highest = min(lowest, byte), max(highest, byte)
        end = first
        for value in range(np.uint64(lowest), np.uint64(highest + 1)):
            tied[waiting, 0], tied[waiting, 1], tied[waiting, 2] = end, end + ends[value], depth + 1
            waiting += ends[value] > 1
            ends[value], end = end, end + ends[value]
        for at in range(np.uint64(first), np.uint64(last)):
            order[np.uint64(ends[byte_of[at]])] = moved[at]
            ends[byte_of[at]] += 1
        for value in range(np.uint64(lowest), np.uint64(highest + 1)):
            ends[value] = 0
    for place in range(size):
        places[order[place]] = place
    return order, places
