"""The default tokeniser on large inputs.

A kernel cuts UTF-8 bytes into pieces at places that no token can span, and numbers them. The token pattern then runs
once for each distinct piece instead of once for each token, so it remains the only definition of a token.
"""

from collections.abc import Sequence
from string import ascii_letters, digits, punctuation

import numpy as np
import regex

from graphwords.settings import COLUMN_BREAK
from graphwords.text import pieces
from graphwords.text.pieces import NEWLINE, Pieces, expand_ranges, number_pieces
from graphwords.text.rules import TOKEN, TOKEN_OR_MARK, standard_spelling
from graphwords.text.tokens import BREAK, Tokens
from graphwords.threads import Joined, chunks, offsets_of, stream_threads

_BLOCK_CHARACTERS = 2_000_000

_KINDS = np.full(256, pieces.SEPARATOR, np.uint8)
_KINDS[[*(ascii_letters + digits + COLUMN_BREAK).encode(), *range(0x80, 0x100)]] = pieces.WORD
_KINDS[list(punctuation.encode())] = pieces.MARK
_KINDS[list(b"'-_")] = pieces.JOINER
_KINDS[list(b".,")] = pieces.POINT
_KINDS[list(b"+#")] = pieces.SUFFIX
_KINDS[0xE4:0xEA] = pieces.HAN
_BY_SPACES = np.array([pieces.SEPARATOR if byte in b" \n" else pieces.WORD for byte in range(256)], np.uint8)
_SAME_CASE = np.arange(256, dtype=np.uint8)
_LOWER_CASE = np.frombuffer(_SAME_CASE.tobytes().lower(), np.uint8).copy()
_NEEDS_PATTERN = np.array([not bytes([byte]).isalnum() and byte != NEWLINE for byte in range(256)])


def scan(texts: Sequence[str], lowercase: bool, marks: bool, n_jobs: int | None) -> Tokens:
    """The words that the default pattern finds in each text, in their standard spelling; `marks` too."""
    cases = _LOWER_CASE if lowercase else _SAME_CASE

    def cut(span: tuple[int, int]) -> Pieces:
        return _cut([text.encode("utf-8", "surrogatepass") for text in texts[span[0] : span[1]]], cases, marks)

    characters = offsets_of(list(map(len, texts)))
    blocks = dict(enumerate(stream_threads(cut, chunks(characters, _BLOCK_CHARACTERS), n_jobs)))
    # A piece alone is cut as it was in its text, so the same kernel merges the blocks' lists of pieces.
    merged = _cut([block.lines.data for block in blocks.values()], cases, marks)
    unmerged = {index: (block.ids, block.offsets) for index, block in blocks.items()}
    del blocks
    ranges, word_ids, words = _words_of_pieces(merged.lines, TOKEN_OR_MARK if marks else TOKEN, lowercase)

    def expand(index: int) -> tuple[np.ndarray, np.ndarray]:
        own = merged.ids[merged.offsets[index] : merged.offsets[index + 1]]
        return expand_ranges(*unmerged.pop(index), ranges[own], word_ids)

    ids, sizes = Joined(int(characters[-1]), np.int32), Joined(len(texts), np.int64)
    for own_ids, own_sizes in stream_threads(expand, range(len(unmerged)), n_jobs):
        ids.add(own_ids)
        sizes.add(own_sizes)
    return Tokens(ids.array(), offsets_of(sizes.array()), words)


def _cut(texts: Sequence[bytes | memoryview], cases: np.ndarray, marks: bool) -> Pieces:
    return number_pieces(
        b"\n".join([*texts, b"\n"]), offsets_of([len(text) + 1 for text in texts]), _KINDS, cases, marks
    )


def _words_of_pieces(lines: np.ndarray, pattern: str, lowercase: bool) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """For each piece the range of its words in a list of word ids; that list; the sorted words."""
    bounds = _line_bounds(lines)
    is_odd = np.zeros(len(bounds) - 1, bool)
    is_odd[np.searchsorted(bounds, np.flatnonzero(_NEEDS_PATTERN[lines]), side="right") - 1] = True
    plain, odd = np.flatnonzero(~is_odd), np.flatnonzero(is_odd)
    found = regex.findall(pattern + r"|\n", _chosen_lines(lines, bounds, odd).decode("utf-8", "surrogatepass"))
    # Still a line for each piece, now of its words.
    data = _chosen_lines(lines, bounds, plain) + standard_spelling(" ".join(found), lowercase).encode()
    words = number_pieces(data + b"\n", _line_bounds(np.frombuffer(data, np.uint8)), _BY_SPACES, _SAME_CASE)
    ranges = np.empty((len(is_odd), 2), np.int32)
    ranges[np.append(plain, odd)] = _ranges(words.offsets)
    places, distinct = _sort_lines(words.lines)
    if distinct[:1] == [COLUMN_BREAK]:  # it sorts before every word, so its id becomes BREAK
        places, distinct = places + BREAK, distinct[1:]
    return ranges, places[words.ids], distinct


def _sort_lines(lines: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Each line's place in sorted order, and the sorted lines."""
    bounds = _line_bounds(lines)
    # Ordering by the first eight bytes leaves Python's sort little to do.
    prefixes = np.ndarray(len(lines) + 1, ">u8", lines.tobytes() + bytes(8), strides=(1,))[bounds[:-1]]
    rough = np.argsort(prefixes.astype(np.uint64))
    words = _chosen_lines(lines, bounds, rough).decode().split("\n")[:-1]
    exact = sorted(range(len(words)), key=words.__getitem__)
    places = np.empty(len(words), np.int32)
    places[rough[exact]] = np.arange(len(words))
    return places, list(map(words.__getitem__, exact))


def _line_bounds(lines: np.ndarray) -> np.ndarray:
    return np.append(0, np.flatnonzero(lines == NEWLINE) + 1)


def _ranges(bounds: np.ndarray) -> np.ndarray:
    return np.column_stack([bounds[:-1], bounds[1:]]).astype(np.int32)


def _chosen_lines(lines: np.ndarray, bounds: np.ndarray, chosen: np.ndarray) -> bytes:
    return expand_ranges(chosen.astype(np.int32), np.array([0, len(chosen)]), _ranges(bounds), lines)[0].tobytes()
