"""Which documents hold each term and pair."""

import numpy as np
import pandas as pd
from scipy import sparse

from graphwords.text import BREAK, Tokens

FEWEST_DOCUMENTS = 3


def holding(documents: np.ndarray, subjects: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Subjects by documents, with 1 where the document holds the subject."""
    return sparse.csr_array((np.ones(len(documents), bool), (subjects, documents)), shape).astype(np.int32)


def terms_and_pairs(tokens: Tokens, is_shown: np.ndarray, window: int) -> tuple[sparse.csr_array, np.ndarray]:
    """Subjects by documents, and each subject's two terms in their usual order. A term's second is BREAK."""
    ids, size = tokens.ids.astype(np.int64), len(tokens.terms)
    documents = np.repeat(np.arange(len(tokens)), np.diff(tokens.offsets))
    stretches = documents + np.cumsum(ids == BREAK)
    is_used = np.append(is_shown & (tokens.counts() >= FEWEST_DOCUMENTS), False)[ids]
    terms = holding(documents[is_used], ids[is_used], (size, len(tokens)))
    found = []
    for gap in range(1, min(window, 3)):
        is_pair = is_used[:-gap] & is_used[gap:] & (stretches[:-gap] == stretches[gap:]) & (ids[:-gap] != ids[gap:])
        found.append(np.flatnonzero(is_pair) + np.array([[0], [gap]]))
    places = np.hstack(found)
    first, second = ids[places]
    numbers, keys = pd.factorize(np.minimum(first, second) * size + np.maximum(first, second))
    pairs = holding(documents[places[0]], numbers, (len(keys), len(tokens)))
    ends = np.column_stack(np.divmod(keys, max(size, 1)))
    is_reversed = np.bincount(numbers, np.sign(first - second), len(keys)) > 0
    ends[is_reversed] = ends[is_reversed, ::-1]
    alone = np.column_stack([np.arange(size), np.full(size, BREAK)])
    return sparse.vstack([terms, pairs], format="csr"), np.vstack([alone, ends])
