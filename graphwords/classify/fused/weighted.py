"""Members that weigh each feature once for all labels: the graph member and the character member."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from graphwords.classify.edges import EDGE_SHARE, pair_factors
from graphwords.classify.fused.linear import Linear, Task, half_precision, look_up, per_entry, with_values
from graphwords.classify.fused.solver import row_squares

_BLOCK_LENGTHS = (1, EDGE_SHARE)
Blocks = list[sparse.csr_matrix]


@dataclass(frozen=True)
class WeightedSvm:
    """SVMs on one block of features or two side by side, each multiplied by its factors and set to a fixed length."""

    factors: np.ndarray
    linear: Linear

    @classmethod
    def fit(cls, blocks: Blocks, factors: np.ndarray, task: Task) -> "WeightedSvm":
        factors = half_precision(factors)
        rows = _rows(blocks, factors)
        scaling = None, row_squares(rows, np.ones_like(factors)), np.ones(rows.shape[0])
        return cls(factors, Linear.fit(rows, task, lambda _: scaling))

    def scores(self, blocks: Blocks) -> np.ndarray:
        return self.linear.products(_rows(blocks, self.factors)) + self.linear.bias

    def contributions(self, blocks: Blocks, outputs: np.ndarray) -> sparse.csr_matrix:
        """What each feature of a row adds to the score of the output beside that row."""
        rows = _rows(blocks, self.factors)
        rows.data = rows.data * look_up(self.linear.weights, rows.indices, per_entry(rows, outputs))
        return rows


def shared_factors(features: sparse.csr_matrix, task: Task) -> np.ndarray:
    """log(IDF x LW) of each feature that two of these rows hold, and 0 for the others."""
    present = with_values(features, np.ones_like(features.data))
    with np.errstate(divide="ignore"):
        factors = pair_factors(present, np.arange(present.shape[0]), task.labels)
    return np.where(np.bincount(present.indices, minlength=len(factors)) >= 2, factors, 0)


def _rows(blocks: Blocks, factors: np.ndarray) -> sparse.csr_matrix:
    parts, first = [], 0
    for block, length in zip(blocks, _BLOCK_LENGTHS, strict=False):
        part = with_values(block, block.data * factors[first:][block.indices])
        if part.nnz:
            normalize(part, copy=False).data *= length
        parts.append(part)
        first += block.shape[1]
    return sparse.hstack(parts, format="csr") if len(parts) > 1 else parts[0]
