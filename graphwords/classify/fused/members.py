"""The models whose scores are blended. Another one is a class and an entry in `member_kinds`."""

from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numba import njit
from scipy import sparse

from graphwords.classify.edges import EDGE_SHARE, pair_factors
from graphwords.classify.fused.evidence import JOINT_SHARE, Contributions, Evidence, FeatureSpace
from graphwords.classify.fused.linear import Linear, Task, half_precision, look_up, per_entry, with_values
from graphwords.classify.fused.meaning import Meaning
from graphwords.classify.fused.ratios import RatioSvm
from graphwords.classify.fused.storage import StoredArrays
from graphwords.classify.solver import Csr, kernel_arrays


class Member(Protocol):
    """One part of the blend, with one or more scores for each output. Everything that sees labels is fitted here."""

    usual_shares: ClassVar[tuple[float, ...]]  # of each score, in the blend
    share_units: ClassVar[tuple[float, ...]]  # 1 over how far each score spreads, beside an SVM's

    @classmethod
    def fit(cls, evidence: Evidence, task: Task) -> Self: ...

    @classmethod
    def read(cls, stored: StoredArrays, space: FeatureSpace) -> Self: ...

    def arrays(self) -> dict[str, Any]:
        """What the model file holds, by name."""

    def biases(self) -> list[np.ndarray]: ...

    def scores(self, evidence: Evidence) -> list[np.ndarray]:
        """Each is texts x outputs."""

    def contributions(self, evidence: Evidence, outputs: np.ndarray) -> list[Contributions]:
        """Each score less its bias, for the output beside each text."""


@dataclass(frozen=True)
class WeightedSvm:
    """SVMs on features x their factors. A row is set to length 1, and its pairs, from `first_pair` on, to 0.7."""

    name: ClassVar[str]  # in the model file
    reads: ClassVar[str]  # a field of the evidence
    usual_shares: ClassVar[tuple[float, ...]] = (1,)
    share_units: ClassVar[tuple[float, ...]] = (1,)
    factors: np.ndarray
    first_pair: int
    linear: Linear

    @classmethod
    def _fit(cls, features: sparse.csr_matrix, factors: np.ndarray, first_pair: int, task: Task) -> Self:
        factors = half_precision(factors)
        return cls(factors, first_pair, Linear.fit(_rows(features, factors, first_pair), task))

    @classmethod
    def _read(cls, stored: StoredArrays, width: int, first_pair: int) -> Self:
        return cls(stored.numbers(f"{cls.name}.factors", width), first_pair, Linear.read(stored, cls.name, width))

    def arrays(self) -> dict[str, Any]:
        return {f"{self.name}.factors": self.factors, **self.linear.arrays(self.name)}

    def biases(self) -> list[np.ndarray]:
        return [self.linear.bias]

    def scores(self, evidence: Evidence) -> list[np.ndarray]:
        return [
            self.linear.products(_rows(getattr(evidence, self.reads), self.factors, self.first_pair)) + self.linear.bias
        ]

    def _by_entry(self, evidence: Evidence, outputs: np.ndarray) -> np.ndarray:
        rows = _rows(getattr(evidence, self.reads), self.factors, self.first_pair)
        return rows.data * look_up(self.linear.weights, rows.indices, per_entry(rows, outputs))


class GraphSvm(WeightedSvm):
    """On nodes x log(ICW x LW), beside pairs x log(IDF x LW)."""

    name = reads = "graph"

    @classmethod
    def fit(cls, evidence: Evidence, task: Task) -> Self:
        terms = len(task.term_factors)
        factors = np.append(task.term_factors, shared_factors(evidence.graph[:, terms:], task))
        return cls._fit(evidence.graph, factors, terms, task)

    @classmethod
    def read(cls, stored: StoredArrays, space: FeatureSpace) -> Self:
        return cls._read(stored, space.width, len(space.vocabulary.terms))

    def contributions(self, evidence: Evidence, outputs: np.ndarray) -> list[Contributions]:
        return [Contributions(known=self._by_entry(evidence, outputs))]


class CharacterSvm(WeightedSvm):
    """On n-grams x log(IDF x LW)."""

    name, reads = "characters", "grams"

    @classmethod
    def fit(cls, evidence: Evidence, task: Task) -> Self:
        factors = shared_factors(evidence.grams, task, task.fewest_holders)
        return cls._fit(evidence.grams, factors, evidence.grams.shape[1], task)

    @classmethod
    def read(cls, stored: StoredArrays, space: FeatureSpace) -> Self:
        return cls._read(stored, len(space.grams), len(space.grams))

    def contributions(self, evidence: Evidence, outputs: np.ndarray) -> list[Contributions]:
        """Each n-gram's is shared among the terms that hold it, as their values are."""
        degrees = evidence.degrees
        per_unit = with_values(evidence.grams, self._by_entry(evidence, outputs)).sorted_indices()
        held = evidence.term_grams[degrees.indices]
        texts = per_entry(held, per_entry(degrees, np.arange(len(outputs))))
        # Summed again, in double precision: the parts of an n-gram must come to exactly the whole.
        totals = with_values(degrees, degrees.data.astype(np.float64)) @ evidence.term_grams
        if joints := evidence.joints:
            totals += joints.matrix(totals.shape)
        per_unit.data /= totals.sorted_indices().data
        shares = with_values(held, look_up(per_unit, texts, held.indices)) @ np.ones(held.shape[1])
        nodes = degrees.data * shares
        if joints:
            parts = JOINT_SHARE * look_up(per_unit, joints.rows, joints.columns)
            by_term = sparse.csr_matrix((parts, (joints.rows, joints.terms)), degrees.shape)
            nodes += look_up(by_term, per_entry(degrees, np.arange(len(outputs))), degrees.indices)
        return [Contributions(nodes=nodes)]


def member_kinds(space: FeatureSpace) -> list[type[Member]]:
    """In the order of the blend's shares, which a model file keeps."""
    of_words: list[type[Member]] = [GraphSvm, RatioSvm, CharacterSvm]
    return of_words if space.encoder is None else [*of_words, Meaning]


def shared_factors(features: sparse.csr_matrix, task: Task, fewest: int = 2) -> np.ndarray:
    """log(IDF x LW) of each feature that at least `fewest` of these rows hold, and 0 for the others."""
    present = with_values(features, np.ones_like(features.data))
    with np.errstate(divide="ignore"):
        factors = pair_factors(present, np.arange(present.shape[0]), task.labels)
    return np.where(np.ones(present.shape[0], np.float32) @ present >= fewest, factors, 0)


def _rows(features: sparse.csr_matrix, factors: np.ndarray, first_pair: int) -> sparse.csr_matrix:
    return with_values(features, _weigh(kernel_arrays(features), factors, first_pair, EDGE_SHARE))


@njit(nogil=True, cache=True)
def _weigh(rows: Csr, factors: np.ndarray, first_pair: int, pair_length: float) -> np.ndarray:
    indptr, indices, data = rows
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
