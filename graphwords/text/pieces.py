"""Kernels that cut bytes into pieces and give equal pieces the same number."""

from typing import NamedTuple

import numpy as np
from numba import njit

from graphwords.threads import room

NEWLINE = 10
# What a byte can be. A joiner stays in a piece before a word byte, a point between digits and a suffix always;
# otherwise they are marks, which stand alone. The first byte of a Han character starts a new piece.
SEPARATOR, MARK, JOINER, POINT, SUFFIX, HAN, WORD = range(7)


class Pieces(NamedTuple):
    """Text `t` is the pieces `ids[offsets[t]:offsets[t + 1]]`, and piece `p` is line `p` of the bytes `lines`."""

    ids: np.ndarray
    offsets: np.ndarray
    lines: np.ndarray


def number_pieces(data: bytes, bounds: np.ndarray, kinds: np.ndarray, cases: np.ndarray, marks: bool = False) -> Pieces:
    """The pieces of the texts between `bounds`. `kinds` says what each byte is, and `cases` what it is read as."""
    source, lowest = np.frombuffer(data, np.uint8), MARK if marks else HAN
    ids, pool = room(len(data), np.int32), room(2 * len(data), np.uint8)
    offsets = np.zeros(len(bounds), np.int64)
    bits, used = max(8, len(data).bit_length() - 5), -1
    while used < 0:
        table = room(2 << bits, np.uint64).reshape(-1, 2)
        used = _number_pieces(source, bounds, kinds, lowest, cases, table, 64 - bits, ids, offsets, pool)
        bits += 2
    return Pieces(ids[: offsets[-1]], offsets, pool[:used])


@njit(nogil=True, cache=True)
def _number_pieces(
    data: np.ndarray,
    bounds: np.ndarray,
    kinds: np.ndarray,
    lowest: int,
    cases: np.ndarray,
    table: np.ndarray,
    shift: int,
    ids: np.ndarray,
    offsets: np.ndarray,
    pool: np.ndarray,
) -> int:
    """Fill `ids`, `offsets` and `pool`; give the pool's length, or -1 if the hash table is too small.

    Every text ends in a separator, and one more follows the last. A table row holds a piece's key, and its length
    above its number. Up to seven bytes the key is the piece itself in base 257, so only longer ones are compared.
    """
    starts = np.empty(len(table) // 2 + 1, np.int64)
    mask = np.uint64(len(table) - 1)
    one, half = np.uint64(1), np.uint64(32)
    tokens = distinct = used = 0
    for text in range(len(bounds) - 1):
        at, end = np.uint64(bounds[text]), np.uint64(bounds[text + 1])
        while at < end:
            start = at
            at += one
            first_kind = kinds[data[start]]
            if first_kind < lowest:
                continue
            key = np.uint64(cases[data[start]])
            while first_kind >= HAN:
                kind = kinds[data[at]]
                if kind != WORD and not (
                    kind == SUFFIX
                    or (kind == JOINER and kinds[data[at + one]] == WORD)
                    or (kind == POINT and 48 <= data[at + one] <= 57 and 48 <= data[at - one] <= 57)
                ):
                    break
                key = key * np.uint64(257) + cases[data[at]]
                at += one
            length = at - start
            slot = (key * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(shift)
            while True:
                entry = table[slot, 1]
                if entry == 0:
                    if 2 * distinct > len(table):
                        return -1
                    number = distinct
                    distinct += 1
                    table[slot, 0], table[slot, 1] = key, (length << half) | np.uint64(number)
                    starts[number] = used
                    for place in range(start, at):
                        pool[used] = cases[data[place]]
                        used += 1
                    pool[used] = NEWLINE
                    used += 1
                    break
                if table[slot, 0] == key and entry >> half == length:
                    number, differs = np.int64(entry & np.uint64(0xFFFFFFFF)), 0
                    if length > 7:
                        known = np.uint64(starts[number])
                        for place in range(length):
                            differs |= pool[known + place] ^ cases[data[start + place]]
                    if not differs:
                        break
                slot = (slot + one) & mask
            ids[tokens] = number
            tokens += 1
        offsets[text + 1] = tokens
    return used


@njit(nogil=True, cache=True)
def expand_ranges(
    pieces: np.ndarray, offsets: np.ndarray, ranges: np.ndarray, values: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each piece replaced by its range of `values`, and how many of them each text gets. O(result)."""
    total = 0
    for piece in pieces:
        total += ranges[piece, 1] - ranges[piece, 0]
    ids, sizes = np.empty(total, values.dtype), np.empty(len(offsets) - 1, np.int64)
    filled = 0
    for text in range(len(sizes)):
        before = filled
        for at in range(offsets[text], offsets[text + 1]):
            for word in range(ranges[pieces[at], 0], ranges[pieces[at], 1]):
                ids[filled] = values[word]
                filled += 1
        sizes[text] = filled - before
    return ids, sizes
