"""The members that weigh each feature by its log-count ratio for each label (Wang and Manning, 2012)."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numba import njit
from scipy import sparse

from graphwords.classify.fused.evidence import Contributions, Evidence, FeatureSpace
from graphwords.classify.fused.linear import (
    Linear,
    Task,
    by_feature,
    half_precision,
    look_up,
    per_entry,
    weight_arrays,
    with_values,
)
from graphwords.classify.fused.storage import StoredArrays
from graphwords.classify.solver import PADDING, Csr, kernel_arrays
from graphwords.graph.prefetch import prefetch_rows

_SMOOTHING = 0.25


@dataclass(frozen=True)
class RatioSvm:
    """SVMs on rows x a label's ratios, at length 1; and naive Bayes, which sums the same products.

    The ratio of feature f for output o is `absent[f] + shifts[o] + lifts[f, o]`. A lift is 0 unless one of the label's
    texts holds the feature, so nothing is as large as features x labels. `absent` is 0 for a feature not trained on.
    """

    usual_shares: ClassVar[tuple[float, ...]] = (1, 0.05)
    share_units: ClassVar[tuple[float, ...]] = (1, 0.25)
    absent: np.ndarray
    shifts: np.ndarray
    lifts: sparse.csr_matrix
    linear: Linear

    @classmethod
    def fit(cls, evidence: Evidence, task: Task) -> Self:
        rows = evidence.leading
        present = with_values(rows, np.ones_like(rows.data))
        labels = task.labels.part(task.outputs.start, task.outputs.stop)
        weights = task.weights.astype(np.float32)
        members = weights[labels.members], labels.members, labels.offsets
        lifts = sparse.csr_matrix(members, shape=(len(labels), rows.shape[0])) @ present
        documents = weights @ present
        absent = half_precision(-np.log1p(documents / _SMOOTHING))
        inside, smoothing = lifts @ np.ones(rows.shape[1]), _SMOOTHING * np.count_nonzero(documents)
        outside = np.maximum(task.weights @ np.diff(rows.indptr) - inside, 0)
        shifts = np.log((outside + smoothing) / (inside + smoothing))
        ratios = np.log((lifts.data + _SMOOTHING) / (documents[lifts.indices] - lifts.data + _SMOOTHING))
        lifts.data = half_precision(ratios - absent[lifts.indices])

        def scaling(block: slice) -> np.ndarray:
            scales = lifts[block].T.toarray(order="C")
            _add_shared(absent, shifts[block].astype(np.float32), scales)
            return scales

        return cls(absent, shifts, by_feature(lifts), Linear.fit(rows, task, scaling))

    @classmethod
    def read(cls, stored: StoredArrays, space: FeatureSpace) -> Self:
        absent, shifts = (
            stored.numbers("ratio.absent", space.width),
            stored.numbers("ratio.shifts", stored.outputs, float),
        )
        return cls(absent, shifts, stored.matrix("lifts", space.width), Linear.read(stored, "ratio", space.width))

    def arrays(self) -> dict[str, Any]:
        ratios = {"ratio.absent": self.absent, "ratio.shifts": self.shifts, "lifts": self.lifts}
        return ratios | self.linear.arrays("ratio")

    def biases(self) -> list[np.ndarray]:
        return [self.linear.bias, np.zeros_like(self.linear.bias)]

    def scores(self, evidence: Evidence) -> list[np.ndarray]:
        """The SVMs' scores and naive Bayes's."""
        sums, lengths, plain_lengths = self._measure(evidence.leading)
        return [self.linear.products(evidence.leading) / lengths + self.linear.bias, sums / plain_lengths[:, None]]

    def contributions(self, evidence: Evidence, outputs: np.ndarray) -> list[Contributions]:
        rows = evidence.leading
        _, lengths, plain_lengths = self._measure(rows)
        features, wanted = rows.indices, per_entry(rows, outputs)
        weights = look_up(self.linear.weights, features, wanted)
        ratios = self.absent[features] + self.shifts[wanted] + look_up(self.lifts, features, wanted)
        return [
            Contributions(rows.data * weights / per_entry(rows, lengths[np.arange(len(outputs)), outputs])),
            Contributions(rows.data * ratios * (self.absent[features] != 0) / per_entry(rows, plain_lengths)),
        ]

    def _measure(self, rows: sparse.csr_matrix) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        totals, plain = np.zeros((2, rows.shape[0], len(self.shifts))), np.zeros(rows.shape[0])
        _add_ratios(kernel_arrays(rows), self.absent, self.shifts, weight_arrays(self.lifts), totals, plain)
        return totals[0], np.sqrt(totals[1] + PADDING), np.sqrt(plain + PADDING)


@njit(nogil=True, cache=True)
def _add_shared(absent: np.ndarray, shifts: np.ndarray, lifts: np.ndarray) -> None:
    """Turn dense lifts into ratios."""
    for feature in range(len(absent)):
        if absent[feature]:
            for output in range(len(shifts)):
                lifts[feature, output] += absent[feature] + shifts[output]


@njit(nogil=True, cache=True)
def _add_ratios(
    rows: Csr, absent: np.ndarray, shifts: np.ndarray, by_feature: Csr, totals: np.ndarray, plain: np.ndarray
) -> None:
    """For each row and output, the sum and the sum of squares of value x ratio; in `plain`, of the values' squares.

    The sums are taken as if every lift were 0, and then corrected. O(lifts met + rows x outputs).
    """
    (indptr, indices, data), (starts, outputs, lifts) = rows, by_feature
    for row in range(len(plain)):
        row_sums, squared = totals[0, row], totals[1, row]
        prefetch_rows(indices[indptr[row] : indptr[row + 1]], starts, outputs, lifts)
        values = bases = value_squares = crossed = base_squares = 0.0
        for entry in range(indptr[row], indptr[row + 1]):
            feature = indices[entry]
            base = np.float64(absent[feature])
            value = np.float64(data[entry]) if base else 0.0
            square = value * value
            values += value
            bases += value * base
            value_squares += square
            crossed += square * base
            base_squares += square * base * base
            first, last = np.uint64(starts[feature]), np.uint64(starts[feature + 1])
            # The compiler makes two loops of this, and the one for full rows is vectorised.
            is_full = last - first == len(shifts)
            for step in range(last - first):
                output, lift = step if is_full else np.uint64(outputs[first + step]), lifts[first + step]
                row_sums[output] += value * lift
                squared[output] += square * lift * (2 * (base + shifts[output]) + lift)
        for column, shift in enumerate(shifts):
            row_sums[column] += bases + shift * values
            squared[column] += base_squares + shift * (2 * crossed + shift * value_squares)
        plain[row] = value_squares
