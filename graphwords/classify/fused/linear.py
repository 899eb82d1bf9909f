"""Sparse weights for many labels: fitting them, scoring with them and looking them up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse

from graphwords.classify.fused.storage import StoredArrays
from graphwords.classify.solver import Csr, blocks, kernel_arrays, solve
from graphwords.graph.groups import Groups
from graphwords.graph.prefetch import prefetch_rows
from graphwords.threads import map_threads

# Weights are on rows of length 1, against a margin of 1. Pruning gains more, the more outputs there are.
_PRUNING_PER_OUTPUT, _MOST_PRUNING = 0.0005, 0.01
_FINE, _ROUGH, _CHEAP_ENTRIES = 0.1, 0.7, 20_000_000  # the rough tolerance takes half the passes
_MOSTLY = 0.6


@dataclass(frozen=True)
class Task:
    """What to learn: the rows of each label, and the labels that get a score. Of two exclusive labels, one does."""

    labels: Groups
    outputs: range
    C: float
    n_jobs: int | None
    weights: np.ndarray  # of each row
    term_factors: np.ndarray  # log(ICW x LW) of each term in these rows
    fewest_holders: int = 2  # the rows that must hold an n-gram

    def rows_of(self, label: int) -> np.ndarray:
        return self.labels.members[self.labels.offsets[label] : self.labels.offsets[label + 1]]


@dataclass(frozen=True)
class Linear:
    """A weight for each feature and output, without the negligible ones, and a bias for each output."""

    weights: sparse.csr_matrix
    bias: np.ndarray

    @classmethod
    def fit(cls, rows: sparse.csr_matrix, task: Task, scaling: Callable[[slice], np.ndarray] | None = None) -> "Linear":
        """An SVM for each output against the rest. `scaling` gives `solve` the scales of a block of outputs."""
        sizes = np.maximum(np.diff(task.labels.offsets), 1)
        smallest = min(_PRUNING_PER_OUTPUT * len(task.outputs), _MOST_PRUNING) * min(task.C, 1)
        tolerance = _ROUGH if rows.nnz * len(task.outputs) > _CHEAP_ENTRIES else _FINE

        def fit_block(block: slice) -> tuple[sparse.coo_matrix, np.ndarray]:
            labels = task.outputs[block]
            positive = np.zeros((rows.shape[0], len(labels)), bool)
            for column, label in enumerate(labels):
                positive[task.rows_of(label), column] = True
            # Without the higher cost, a rare label's few rows are given up to the regulariser.
            costs = task.C * task.weights[:, None] * np.where(positive, np.sqrt(sizes.max() / sizes[labels]), 1)
            # Were the bias drawn to 0, every feature of the other labels would need a weight to push it down.
            usual_bias = 2 * np.average(positive, axis=0, weights=task.weights) - 1
            scales = scaling(block) if scaling else None
            weights, bias = solve(rows, positive, costs, usual_bias, tolerance, scales)
            limits = smallest if scales is None else np.multiply(np.abs(scales, out=scales), smallest, out=scales)
            kept = np.flatnonzero(np.abs(weights) > limits)
            entries = half_precision(weights.ravel()[kept]), np.divmod(kept, len(labels))[::-1]
            return sparse.coo_matrix(entries, shape=weights.shape[::-1]), bias

        weights, bias = zip(*map_threads(fit_block, blocks(len(task.outputs)), task.n_jobs), strict=True)
        return cls(by_feature(sparse.vstack(weights)), np.concatenate(bias))

    def arrays(self, name: str) -> dict[str, Any]:
        return {name: self.weights, f"{name}.bias": self.bias}

    @classmethod
    def read(cls, stored: StoredArrays, name: str, features: int) -> "Linear":
        return cls(stored.matrix(name, features), stored.numbers(f"{name}.bias", stored.outputs, float))

    def products(self, rows: sparse.csr_matrix) -> np.ndarray:
        """rows x weights, dense and without the bias."""
        products = np.zeros((rows.shape[0], len(self.bias)))
        _add_products(kernel_arrays(rows), weight_arrays(self.weights), products)
        return products


def by_feature(by_output: sparse.spmatrix) -> sparse.csr_matrix:
    """The transpose, with zeros filled into rows that are mostly full: the kernels take a full row as one vector."""
    entries, outputs = by_output.tocoo(), by_output.shape[0]
    common = np.flatnonzero(np.bincount(entries.col) >= _MOSTLY * outputs).astype(np.int32)
    features = np.append(entries.col, np.tile(common, outputs))
    columns = np.append(entries.row, np.repeat(np.arange(outputs, dtype=np.int32), len(common)))
    values = np.pad(entries.data, (0, len(common) * outputs))
    return sparse.csr_matrix((values, (features, columns)), shape=by_output.shape[::-1])


def half_precision(values: np.ndarray) -> np.ndarray:
    """Values rounded so that a model file holds them exactly in two bytes."""
    return values.astype(np.float16).astype(np.float32)


def weight_arrays(weights: sparse.csr_matrix) -> Csr:
    """As `kernel_arrays`, with no copy: one short text must not cost a pass over all features."""
    starts, outputs = (array.view(f"u{array.itemsize}") for array in (weights.indptr, weights.indices))
    return starts, outputs, weights.data


def with_values(rows: sparse.csr_matrix, values: np.ndarray) -> sparse.csr_matrix:
    """Other values for the same entries. The indices are shared, so the result must not be sorted in place."""
    return sparse.csr_matrix((values, rows.indices, rows.indptr), shape=rows.shape)


def per_entry(rows: sparse.csr_matrix, values: np.ndarray) -> np.ndarray:
    """Each row's value, repeated for its entries."""
    return np.repeat(values, np.diff(rows.indptr))


def look_up(weights: sparse.csr_matrix, features: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The weight of each feature for the output beside it."""
    return np.asarray(weights[features, outputs], np.float64).ravel() if len(features) else np.zeros(0)


@njit(nogil=True, cache=True)
def _add_products(rows: Csr, by_feature: Csr, products: np.ndarray) -> None:
    (indptr, indices, data), (starts, outputs, weights) = rows, by_feature
    for row in range(len(products)):
        totals = products[row]
        prefetch_rows(indices[indptr[row] : indptr[row + 1]], starts, outputs, weights)
        for entry in range(indptr[row], indptr[row + 1]):
            feature, value = indices[entry], np.float64(data[entry])
            first, last = np.uint64(starts[feature]), np.uint64(starts[feature + 1])
            if last - first == len(totals):
                for output in range(last - first):
                    totals[output] += value * weights[first + output]
            else:
                for at in range(first, last):
                    totals[outputs[at]] += value * weights[at]
