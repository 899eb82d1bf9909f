"""The counts of one graph of all documents, by sorting. For a question, that is done before a kernel could load."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphwords.settings import Settings
from graphwords.text import BREAK, Tokens
from graphwords.threads import chunks

_KEYS_A_BATCH = 4_000_000  # bounds the memory


class Tally(NamedTuple):
    """Distinct keys in order, how many documents have each, and how often it occurs."""

    keys: np.ndarray
    documents: np.ndarray
    counts: np.ndarray


def tally_terms(tokens: Tokens) -> Tally:
    """The keys are term ids."""
    return _tally((ids[ids != BREAK], rows[ids != BREAK]) for ids, rows in _batches(tokens, _KEYS_A_BATCH))


def tally_edges(tokens: Tokens, settings: Settings) -> Tally:
    """A key is the source's id times the number of terms, plus the target's. Undirected, the source is the lower."""

    def occurrences(ids: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        stretches, keys, owners = rows + np.cumsum(ids == BREAK), [], []
        for gap in range(1, settings.window):
            first, second = ids[:-gap], ids[gap:]
            is_edge = (stretches[:-gap] == stretches[gap:]) & (first != second) & (first != BREAK)
            if not settings.directed:
                first, second = np.minimum(first, second), np.maximum(first, second)
            keys.append((first * len(tokens.terms) + second)[is_edge])
            owners.append(rows[gap:][is_edge])
        return np.concatenate(keys), np.concatenate(owners)

    return _tally(occurrences(*batch) for batch in _batches(tokens, _KEYS_A_BATCH // (settings.window - 1)))


def _batches(tokens: Tokens, size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The ids of some whole documents, and for each the document's row in the batch."""
    for first, last in chunks(tokens.offsets, size):
        offsets = tokens.offsets[first : last + 1]
        yield tokens.ids[offsets[0] : offsets[-1]].astype(np.int64), np.arange(last - first).repeat(np.diff(offsets))


def _tally(batches: Iterator[tuple[np.ndarray, np.ndarray]]) -> Tally:
    parts = [_tally_batch(*batch) for batch in batches]
    if len(parts) == 1:
        return parts[0]
    keys, *counts = map(np.concatenate, zip(*parts, strict=True))
    keys, places = np.unique(keys, return_inverse=True)
    return Tally(keys, *(np.bincount(places, own, len(keys)).astype(np.int64) for own in counts))


def _tally_batch(keys: np.ndarray, rows: np.ndarray) -> Tally:
    bits = int(rows.max(initial=0)).bit_length()
    if int(keys.max(initial=0)) >> (63 - bits):
        raise OverflowError("Too many terms and documents for one batch.")
    held = keys << bits | rows
    held.sort()
    keys = held >> bits
    starts = np.flatnonzero(_is_new(keys))
    documents = np.add.reduceat(_is_new(held), starts, dtype=np.int64)
    return Tally(keys[starts], documents, np.diff(starts, append=len(keys)))


def _is_new(ordered: np.ndarray) -> np.ndarray:
    is_new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return is_new
