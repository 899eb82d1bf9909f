"""Scores of one candidate's predictions, and paired tests between two."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse, stats


@dataclass(frozen=True)
class Outcome:
    """The true labels, best label and given labels of every tested row, with all folds pooled."""

    true: sparse.csr_matrix
    top: np.ndarray
    given: sparse.csr_matrix
    C: float | None

    @cached_property
    def right(self) -> np.ndarray:
        """Whether each row's best label is among its true ones."""
        return np.asarray(self.true[np.arange(len(self.top)), self.top]).ravel() > 0

    def scores(self) -> dict[str, float]:
        return {
            "accuracy": float(self.right.mean()),
            "macro_f1": float(self.by_label()["f1"].mean()),
            "micro_f1": 2 * self.true.multiply(self.given).nnz / (self.true.nnz + self.given.nnz),
        }

    def by_label(self) -> dict[str, np.ndarray]:
        """For each label that is true of some row or given to one."""
        hits, true, given = (marks.getnnz(axis=0) for marks in (self.true.multiply(self.given), self.true, self.given))
        used = np.flatnonzero(true + given)
        hits, true, given = hits[used], true[used], given[used]
        return {
            "label": used,
            "precision": hits / np.maximum(given, 1),
            "recall": hits / np.maximum(true, 1),
            "f1": 2 * hits / (true + given),
            "documents": true,
        }

    def confusions(self) -> dict[str, np.ndarray]:
        """How often each label was given in place of each true one, the commonest mistake first."""
        wrong = np.flatnonzero(~self.right)
        rows, labels = self.true[wrong].nonzero()
        pairs, counts = np.unique(np.stack([labels, self.top[wrong][rows]]), axis=1, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        return {"label": pairs[0, order], "predicted": pairs[1, order], "documents": counts[order]}


def compare(right: np.ndarray, baseline: np.ndarray) -> dict[str, float]:
    """Two models' right and wrong answers on the same rows: the difference in accuracy, and how sure it is."""
    wins, losses, rows = int((right & ~baseline).sum()), int((baseline & ~right).sum()), len(right)
    difference, discord = (wins - losses) / rows, (wins + losses) / rows
    # Agresti and Min's 95% interval: half a row more in each cell of the paired table keeps it sound for few rows.
    centre = (wins - losses) / (rows + 2)
    margin = stats.norm.ppf(0.975) * np.sqrt(((wins + losses + 1) / (rows + 2) - centre**2) / (rows + 2))
    ours, theirs = int(right.sum()), int(baseline.sum())
    spread = math.sqrt(ours * (rows - ours) * theirs * (rows - theirs))
    t_test = 1.0
    if wins != losses and rows > 1:
        error = np.sqrt((discord - difference**2) / (rows - 1))
        t_test = 2 * stats.t.sf(abs(difference) / error, rows - 1) if error else 0.0
    return {
        "difference": difference,
        "difference_low": float(max(centre - margin, -1)),
        "difference_high": float(min(centre + margin, 1)),
        "p_value": float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0,
        "t_test_p": float(t_test),
        "rho": (rows * (ours - wins) - ours * theirs) / spread if spread else math.nan,
    }
