"""Kernels that cut bytes into pieces and give equal pieces the same number."""

from typing import NamedTuple

import numpy as np
from numba import njit

from graphwords.text.lines import NEWLINE, PADDING, Lines
from graphwords.threads import room

Array = np.ndarray
# What a byte can be. A joiner stays in a piece before a digit or letter, a point or comma between digits and a suffix
# always; otherwise they are marks, which stand alone. Around a byte that may be in an address or an abbreviation, all
# from PERCENT on is one piece; if a path may follow, then so is all from IN_PATH on.
SEPARATOR, MARK, IN_PATH, QUERY, COLON, SLASH, PERCENT, POINT, COMMA, SUFFIX, LINK, JOINER, DIGIT, LETTER = range(14)
_before, _kind, _after = np.indices((16, 16, 16)).reshape(3, -1)
_WHOLE = 2
_CONTINUES = np.where(
    ((_kind == LINK) & (_after >= JOINER))
    | ((_kind == POINT) & (_before >= JOINER) & (_after == LETTER))
    | ((_kind == COLON) & (_after == SLASH)),
    _WHOLE,
    np.isin(_kind, (SUFFIX, DIGIT, LETTER))
    | ((_kind == JOINER) & (_after >= DIGIT))
    | (np.isin(_kind, (POINT, COMMA)) & (_before == DIGIT) & (_after == DIGIT)),
).astype(np.uint8)
_STRETCH = 4096  # bytes cut at once, so that their places stay in the processor's first cache
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# For a piece's length up to 16, which bits of the two numbers at its start are its own.
_OWN_BITS = np.array([divmod(256**length - 1, 2**64)[::-1] for length in range(17)], np.uint64)


class Pieces(NamedTuple):
    """Text `t` is the pieces `ids[offsets[t]:offsets[t + 1]]`. Piece `p` is line `p`, and occurs `counts[p]` times."""

    ids: Array
    offsets: Array
    lines: Lines
    counts: Array


def number_pieces(
    texts: Lines, kinds: Array, lowercase: bool = False, marks: bool = False, is_list: bool = False
) -> Pieces:
    """The pieces of the texts. `kinds` has each byte's kind. In a list, most pieces are expected to be distinct."""
    data, bounds = texts
    ids, lines, offsets = room(len(data), np.int32), room(2 * len(data), np.uint8), np.empty(len(bounds), np.int64)
    if lowercase:
        _lower_ascii(data)
    bits, distinct = (len(data) // (3 if is_list else 16) + 4096).bit_length(), -1
    while distinct < 0:
        table, most = np.zeros(1 << bits, np.uint32), (1 << bits - 1) + 2
        line_bounds, counts = np.empty(most, np.int64), np.empty(most, np.int32)
        distinct = _number_pieces(
            data, _eights(data), bounds, kinds, MARK if marks else DIGIT, table, 64 - bits,
            ids, offsets, _eights(lines), line_bounds, counts,
        )  # fmt: skip
        bits += 2
    found = Lines(lines[: line_bounds[distinct] + PADDING], line_bounds[: distinct + 1].copy())
    return Pieces(ids[: offsets[-1]], offsets, found, counts[:distinct].copy())


def _eights(data: Array) -> Array:
    """The eight bytes from each place on, as one number."""
    return np.ndarray(len(data) - 7, "<u8", data, strides=(1,))


@njit(nogil=True, cache=True)
def _lower_ascii(data: Array) -> None:
    for at in range(len(data)):
        data[at] |= 32 * (65 <= data[at] <= 90)


@njit(nogil=True, cache=True)
def _cut_stretch(data: Array, begin: int, end: int, kinds: Array, lowest: int, starts: Array, ends: Array) -> int:
    """Fill in where the pieces start and end, and count them. Only a rare branch depends on the text."""
    one = np.uint64(1)
    started = ended = inside = np.uint64(0)
    resume = np.uint64(begin)
    while resume < np.uint64(end):
        in_word = np.uint64(0)
        kind = around = np.uint64(kinds[data[resume]])
        for at in range(resume, np.uint64(end)):
            following = np.uint64(kinds[data[at + one]])
            around = (around << np.uint64(4) | following) & np.uint64(4095)
            starts[started], ends[ended] = at, at
            if _CONTINUES[around] == _WHOLE:
                break
            continues = in_word & _CONTINUES[around]
            opens = np.uint64(kind >= np.uint64(lowest)) & (continues ^ one)
            started += opens
            ended += inside & (continues ^ one)
            inside, in_word, kind = continues | opens, continues | np.uint64(kind >= np.uint64(DIGIT)), following
        else:
            break
        first = resume = np.uint64(at)
        while first > np.uint64(begin) and kinds[data[first - one]] >= PERCENT:
            first -= one
        while kinds[data[resume]] >= PERCENT:
            resume += one
        if kinds[data[resume]] >= QUERY:
            while kinds[data[resume]] >= IN_PATH:
                resume += one
        while started and starts[started - one] >= first:
            started -= one
        starts[started] = first
        started, ended, inside = started + one, started, one
    return int(np.int64(started))


@njit(nogil=True, cache=True)
def _number_pieces(
    data: Array,
    eights: Array,
    bounds: Array,
    kinds: Array,
    lowest: int,
    table: Array,
    shift: int,
    ids: Array,
    offsets: Array,
    lines: Array,
    line_bounds: Array,
    counts: Array,
) -> int:
    """Fill the arrays from `ids` on, and count the distinct pieces; or give -1 if the hash table is too small.

    `eights` and `lines` are as `_eights` gives them. The table holds a piece's number plus one. A piece's key is its
    first 16 bytes, and none has a zero byte, so only the rare longer ones need a branch and a second look.
    """
    keys = np.empty((len(counts), 2), np.uint64)
    starts = ends = np.empty(0, np.uint32)
    mask, one, eight, sixteen = np.uint64(len(table) - 1), np.uint64(1), np.uint64(8), np.uint64(16)
    tokens = distinct = text = begin = offsets[0] = line_bounds[0] = 0
    while begin < bounds[-1]:
        end = min(begin + _STRETCH, bounds[-1])
        while kinds[data[end - 1]] != SEPARATOR:
            end += 1
        if end - begin >= len(starts):
            starts, ends = np.empty(end - begin + _STRETCH, np.uint32), np.empty(end - begin + _STRETCH, np.uint32)
        for piece in range(np.uint64(_cut_stretch(data, begin, end, kinds, lowest, starts, ends))):
            start, length = np.uint64(starts[piece]), np.uint64(ends[piece] - starts[piece])
            while starts[piece] >= bounds[np.uint64(text + 1)]:
                text += 1
                offsets[text] = tokens
            low = eights[start] & _OWN_BITS[min(length, sixteen), 0]
            high = eights[start + eight] & _OWN_BITS[min(length, sixteen), 1]
            key = low * _MIXER
            key = (key ^ key >> np.uint64(32)) + high
            if length > sixteen:
                for step in range(sixteen, length, eight):
                    key = (key ^ key >> np.uint64(32)) * _MIXER + eights[start + np.minimum(step, length - eight)]
            slot = (key * _MIXER) >> np.uint64(shift)
            while table[slot]:
                number = np.uint64(table[slot]) - one
                differs = (keys[number, 0] ^ low) | (keys[number, 1] ^ high)
                if length >= sixteen and not differs:
                    seen = np.uint64(line_bounds[number])
                    differs = np.uint64(line_bounds[number + one]) - seen - one - length
                    for step in range(sixteen, sixteen if differs else length, eight):
                        place = np.minimum(step, length - eight)
                        differs |= eights[start + place] ^ lines[seen + place]
                if not differs:
                    break
                slot = (slot + one) & mask
            else:
                if 2 * distinct > len(table):
                    return -1
                number, used = np.uint64(distinct), np.uint64(line_bounds[distinct])
                distinct += 1
                table[slot], keys[number, 0], keys[number, 1], counts[number] = distinct, low, high, 0
                lines[used], lines[used + eight] = low, high
                for step in range(sixteen, length, eight):
                    lines[used + step] = eights[start + step]
                lines[used + length], line_bounds[distinct] = NEWLINE, used + length + one
            ids[np.uint64(tokens)] = number
            counts[number] += 1
            tokens += 1
        begin = end
    for later in range(text + 1, len(offsets)):
        offsets[later] = tokens
    return distinct


@njit(nogil=True, cache=True)
def expand_ranges(pieces: Array, offsets: Array, ranges: Array, values: Array, ids: Array, sizes: Array) -> None:
    """Fill `ids` with each piece's range of `values`, and `sizes` with how many of them each text gets. O(result)."""
    filled = 0
    for text in range(len(sizes)):
        before = filled
        for at in range(np.uint64(offsets[text]), np.uint64(offsets[text + 1])):
            piece = np.uint32(pieces[at])
            word, end = ranges[piece, 0], ranges[piece, 1]
            if word + 1 == end:  # nearly always, and a loop takes long to set up
                ids[np.uint64(filled)] = values[np.uint32(word)]
            else:
                for step in range(end - word):
                    ids[filled + step] = values[word + step]
            filled += end - word
        sizes[text] = filled - before
