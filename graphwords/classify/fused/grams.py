"""Character n-grams, worked out once for each distinct term."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from graphwords.threads import offsets_of

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def gram_keys(terms: list[str], lengths: Sequence[int] = range(1, 6)) -> tuple[np.ndarray, np.ndarray]:
    """The term and the 64-bit hash of every n-gram. A space marks each end of a term."""
    padded = "".join(f" {term} " for term in terms).encode("utf-32-le", "surrogatepass")
    characters = np.frombuffer(padded, "<u4").astype(np.uint64)
    owners = np.repeat(np.arange(len(terms), dtype=np.int32), [len(term) + 2 for term in terms])
    hashes, found = np.zeros(len(characters) + 1, np.uint64), []
    for length in range(1, max(lengths) + 1):
        hashes = hashes[:-1] * _MULTIPLIER + characters[length - 1 :]
        if length in lengths:
            within = np.flatnonzero((owners[: len(hashes)] == owners[length - 1 :]) & (hashes != ord(" ")))
            found.append((owners[within], hashes[within]))
    return np.concatenate([owner for owner, _ in found]), np.concatenate([key for _, key in found])


def gram_matrix(terms: list[str], known: np.ndarray) -> sparse.csr_matrix:
    """1 for each of a term's n-grams that is among the sorted `known` hashes."""
    if not len(known):
        return sparse.csr_matrix((len(terms), 0), dtype=np.float32)
    owners, keys = gram_keys(terms)
    columns = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    owners, columns = np.divmod(
        np.unique((owners * np.int64(len(known)) + columns)[known[columns] == keys]), len(known)
    )
    starts = offsets_of(np.bincount(owners, minlength=len(terms)))
    return sparse.csr_matrix((np.ones(len(columns), np.float32), columns, starts), shape=(len(terms), len(known)))
