"""Members that weigh each feature once for all labels: the graph member and the character member."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from graphwords.classify.edges import EDGE_SHARE, pair_factors
from graphwords.classify.fused.linear import Linear, Task, half_precision, look_up, per_entry, with_values
from graphwords.classify.fused.solver import kernel_arrays, row_squares


@dataclass(frozen=True)
class WeightedSvm:
    """SVMs on features x their factors. A row is set to length 1, and its pairs, from `first_pair` on, to 0.7."""

    factors: np.ndarray
    first_pair: int
    linear: Linear

    @classmethod
    def fit(cls, features: sparse.csr_matrix, factors: np.ndarray, first_pair: int, task: Task) -> "WeightedSvm":
        factors = half_precision(factors)
        rows = _rows(features, factors, first_pair)
        scaling = None, row_squares(rows, np.ones_like(factors)), np.ones(rows.shape[0])
        return cls(factors, first_pair, Linear.fit(rows, task, lambda _: scaling))

    def scores(self, features: sparse.csr_matrix) -> np.ndarray:
        return self.linear.products(_rows(features, self.factors, self.first_pair)) + self.linear.bias

    def contributions(self, features: sparse.csr_matrix, outputs: np.ndarray) -> np.ndarray:
        """What each entry adds to the score of the output beside its row."""
        rows = _rows(features, self.factors, self.first_pair)
        return rows.data * look_up(self.linear.weights, rows.indices, per_entry(rows, outputs))


def shared_factors(features: sparse.csr_matrix, task: Task) -> np.ndarray:
    """log(IDF x LW) of each feature that two of these rows hold, and 0 for the others."""
    present = with_values(features, np.ones_like(features.data))
    with np.errstate(divide="ignore"):
        factors = pair_factors(present, np.arange(present.shape[0]), task.labels)
    return np.where(np.ones(present.shape[0], np.float32) @ present >= 2, factors, 0)


def _rows(features: sparse.csr_matrix, factors: np.ndarray, first_pair: int) -> sparse.csr_matrix:
    return with_values(features, _weigh(*kernel_arrays(features), factors, first_pair, EDGE_SHARE))


@njit(nogil=True, cache=True)
def _weigh(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, factors: np.ndarray, first_pair: int, pair_length: float
) -> np.ndarray:
    values = np.empty_like(data)
    for row in range(len(indptr) - 1):
        nodes = pairs = 1e-30
        for entry in range(indptr[row], indptr[row + 1]):
            value = values[entry] = data[entry] * factors[indices[entry]]
            if indices[entry] < first_pair:
                nodes += value * value
            else:
                pairs += value * value
        nodes, pairs = 1 / np.sqrt(nodes), pair_length / np.sqrt(pairs)
        for entry in range(indptr[row], indptr[row + 1]):
            values[entry] *= nodes if indices[entry] < first_pair else pairs
    return values
