"""The few texts that stand best for all the others."""

import heapq

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches

from graphwords.meaning.neighbours import unit
from graphwords.progress import progress

_WORDS_WEIGHT = 0.3
_ROWS_A_BLOCK = 500


def covering(vectors: np.ndarray, words: sparse.csr_matrix, needs: np.ndarray, count: int) -> list[int]:
    """Up to `count` of the first `len(needs)` rows, the most useful first. The later rows are labelled already.

    A text is covered by its likeness to the nearest labelled or chosen one. Each choice adds the most cover, with
    every text weighted by its need (greedy facility location).
    """
    size = len(needs)
    # What all the texts share tells none of them apart.
    vectors = unit(vectors - vectors.mean(axis=0)).astype(np.float32)
    needs, open_words = needs.astype(np.float32), words[:size].T.tocsr()

    def likeness(rows: slice) -> np.ndarray:
        return (vectors[rows] @ vectors[:size].T).clip(0) + _WORDS_WEIGHT * (words[rows] @ open_words).toarray()

    alike, cover = np.empty((size, size), np.float32), np.zeros(size, np.float32)
    chosen: list[int] = []
    with progress("Choosing texts"):
        for block in gen_batches(size, _ROWS_A_BLOCK):
            alike[block] = likeness(block)
        # A text gains no more from its own label than from its nearest neighbour's, or oddities would be chosen.
        np.fill_diagonal(alike, 0)
        np.fill_diagonal(alike, alike.max(axis=1))
        for start in range(size, len(vectors), _ROWS_A_BLOCK):
            np.maximum(cover, likeness(slice(start, start + _ROWS_A_BLOCK)).max(axis=0), out=cover)
        # Gains only fall, so a row that still leads once its own is brought up to date is the best.
        queue = [(-np.inf, row) for row in range(size)]
        while queue and len(chosen) < count:
            row = heapq.heappop(queue)[1]
            entry = -float((alike[row] - cover).clip(0) @ needs), row
            if queue and queue[0] < entry:
                heapq.heappush(queue, entry)
            else:
                chosen.append(row)
                np.maximum(cover, alike[row], out=cover)
    return chosen
