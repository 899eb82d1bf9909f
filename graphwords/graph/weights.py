"""The weight formulas. They take stored scores as arrays, whether Neo4j or the kernels computed them."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from graphwords.errors import InputError
from graphwords.graph.graphs import Scores
from graphwords.graph.label_weight import label_weight
from graphwords.settings import CENTRALITIES, SCHEMES, Settings, choose

SMALLEST_LOG = 0.001
_AS_STORED, _PER_OTHER_NODE, _TIMES_NODES = range(3)


class Columns(NamedTuple):
    """The term id behind each column of a matrix, what the column is multiplied by, and its training documents."""

    terms: np.ndarray
    factors: np.ndarray
    documents: np.ndarray

    def places(self, vocabulary: int) -> np.ndarray:
        """Each term's column, or -1."""
        places = np.full(vocabulary, -1, np.int32)
        places[self.terms] = np.arange(len(self.terms))
        return places


@dataclass(frozen=True)
class Weighting:
    """The weight options, and the formulas that they choose."""

    scheme: str = "tw-icw-lw"
    centrality: str = "degree"
    collection_centrality: str = "degree"
    icw_top: str = "max"
    norm: str | None = "l2"
    min_df: int | float = 1

    def __post_init__(self) -> None:
        choose("scheme", self.scheme, SCHEMES)
        choose("centrality", self.centrality, (*CENTRALITIES, "rw"))
        choose("collection centrality", self.collection_centrality, (*CENTRALITIES, "rw"))
        choose("ICW top", self.icw_top, ("max", "sum"))
        choose("norm", self.norm or "none", ("l2", "none"))
        if not isinstance(self.min_df, Real) or not self.min_df >= 0 or (self.min_df > 1 and self.min_df % 1):
            raise InputError(f"min_df must be a number of documents or a share from 0 to 1, not {self.min_df!r}.")

    def document_score(self, settings: Settings) -> str:
        """The stored property that the scheme needs of document graphs."""
        return stored_name(self._document_centrality, settings)

    def collection_score(self, settings: Settings) -> str | None:
        return stored_name(self.collection_centrality, settings) if "icw" in self.scheme else None

    def label_score(self, settings: Settings) -> str | None:
        return stored_name("degree", settings) if self.scheme.endswith("lw") else None

    def columns(self, collection: Scores, documents: np.ndarray, total: int, labels: Scores | None) -> Columns:
        """The columns from the collection graph's scores and document counts, of `total` training documents."""
        factors = np.ones(len(documents))
        if self.scheme.endswith("idf"):
            factors = floored_log(total / documents)
        elif "icw" in self.scheme and len(documents):
            values = centralities(collection, self.collection_centrality)
            ratios = (values.max() if self.icw_top == "max" else values.sum()) / values
            if labels is not None and self.scheme.endswith("lw"):
                ratios *= label_weights(labels, collection.terms.max() + 1)[collection.terms]
            factors = floored_log(ratios)
        fewest = self.min_df if isinstance(self.min_df, Integral) or self.min_df > 1 else self.min_df * total
        nodes = np.full(collection.terms.max(initial=0) + 1, -1)  # by term id, which sorts them
        nodes[collection.terms] = np.arange(len(documents))
        order = nodes[nodes >= 0]
        order = order[documents[order] >= fewest]
        if not len(order):
            cause = f"none is in {fewest:g} documents; lower min_df" if len(documents) else "they hold no word"
            raise InputError(f"The training texts give no terms: {cause}.")
        return Columns(collection.terms[order], factors[order], documents[order])

    def matrix(
        self, documents: Scores, places: np.ndarray, factors: np.ndarray, dtype: Any = np.float64, consume: bool = False
    ) -> sparse.csr_matrix:
        """A row for each document graph. `places` gives each term's column, or -1 to drop it.

        With `consume`, the matrix is made in the scores' own arrays.
        """
        values = centralities(documents, self._document_centrality, copy=not consume)
        indices = documents.terms.astype(np.int32, copy=not consume)
        indptr = _weigh_rows(documents.offsets, indices, values, places, factors, self.norm == "l2")
        data = values[: indptr[-1]].astype(dtype, copy=False)
        return sparse.csr_matrix((data, indices[: indptr[-1]], indptr), shape=(len(indptr) - 1, len(factors)))

    @property
    def _document_centrality(self) -> str:
        return {"tf": "count", "rw": "rw"}.get(self.scheme[:2], self.centrality)


def stored_name(centrality: str, settings: Settings) -> str:
    """The node property that a centrality is worked out from."""
    if centrality in ("in_degree", "out_degree") and not settings.directed:
        raise InputError(f"{centrality} needs a directed graph: add --directed (directed=True).")
    if settings.edge_weight:
        centrality = centrality.replace("degree", "strength")
    return "pagerank" if centrality == "rw" else centrality


def centralities(scores: Scores, centrality: str, positive: bool = True, copy: bool = True) -> np.ndarray:
    """Stored scores on the formulas' scale. With `positive`, 0 becomes its graph's smallest other value, or 1."""
    scale = _PER_OTHER_NODE if centrality.endswith("degree") else _TIMES_NODES if centrality == "rw" else _AS_STORED
    values = scores.values.astype(np.float64, copy=copy)
    _rescale(scores.offsets, values, scale, positive)
    return values


def label_weights(labels: Scores, vocabulary: int) -> np.ndarray:
    """LW of each term id from the label graphs' degrees: its highest centrality over its mean in the others."""
    values, highest = centralities(labels, "degree", positive=False), np.zeros(vocabulary)
    np.maximum.at(highest, labels.terms, values)
    least = values[values > 0].min() if values.any() else 0.0
    return label_weight(highest, np.bincount(labels.terms, values, vocabulary), len(labels.offsets) - 1, least)


def floored_log(ratios: np.ndarray) -> np.ndarray:
    return np.maximum(np.log10(ratios), SMALLEST_LOG)


@njit(nogil=True, cache=True)
def _rescale(offsets: np.ndarray, values: np.ndarray, scale: int, positive: bool) -> None:
    """In place. As in networkx, the degree centrality of a graph's only node is 1. O(nodes)."""
    for graph in range(len(offsets) - 1):
        scores = values[offsets[graph] : offsets[graph + 1]]
        if scale == _PER_OTHER_NODE and len(scores) == 1:
            scores[0] = 1.0
            continue
        factor = 1 / (len(scores) - 1) if scale == _PER_OTHER_NODE else len(scores) if scale == _TIMES_NODES else 1.0
        zeros = 0
        for node in range(len(scores)):
            scores[node] *= factor
            zeros += scores[node] == 0
        if zeros and positive:
            smallest = np.inf if zeros < len(scores) else 1.0
            for node in range(len(scores)):
                smallest = min(smallest, scores[node]) if scores[node] > 0 else smallest
            for node in range(len(scores)):
                scores[node] = max(scores[node], smallest)


@njit(nogil=True, cache=True)
def _weigh_rows(
    offsets: np.ndarray, terms: np.ndarray, values: np.ndarray, places: np.ndarray, factors: np.ndarray, l2: bool
) -> np.ndarray:
    """CSR offsets; the columns and weights replace the start of `terms` and `values`. O(nodes)."""
    indptr = np.zeros(len(offsets), np.int64)
    kept = 0
    for row in range(len(offsets) - 1):
        squares = 0.0
        for node in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            column = places[np.uint32(terms[node])]
            if column >= 0:
                weight = values[node] * factors[np.uint32(column)]
                terms[np.uint64(kept)], values[np.uint64(kept)] = column, weight
                squares += weight * weight
                kept += 1
        if l2 and squares > 0:
            inverse = 1 / np.sqrt(squares)
            for entry in range(np.uint64(indptr[row]), np.uint64(kept)):
                values[entry] *= inverse
        indptr[row + 1] = kept
    return indptr
