"""A batch of graphs whose edges are listed, and its scores."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from graphwords.graph import centrality
from graphwords.graph.limits import MOST_GRAPH_TERMS, refuse_large_closeness
from graphwords.threads import map_threads, thread_count

_NO_WEIGHTS = np.empty(0)


@dataclass(frozen=True)
class Network:
    """Node `v`'s incoming edges are `indptr[v]:indptr[v + 1]`. An undirected edge comes in at both its ends."""

    node_offsets: np.ndarray
    indptr: np.ndarray
    sources: np.ndarray
    weights: np.ndarray | None
    directed: bool

    @classmethod
    def from_edges(
        cls, offsets: np.ndarray, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray | None, directed: bool
    ) -> "Network":
        """Graphs from their ranges of nodes, and edges that are each given once."""
        values = np.ones(len(sources)) if weights is None else weights.astype(np.float64)
        if not directed:
            sources, targets, values = np.append(sources, targets), np.append(targets, sources), np.tile(values, 2)
        matrix = sparse.csr_array((values, (targets, sources)), shape=(offsets[-1], offsets[-1]))
        kept = None if weights is None else matrix.data
        return cls(offsets, *_kernel_arrays(matrix), kept, directed)

    @property
    def targets(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.indptr) - 1, dtype=np.uint32), np.diff(self.indptr))

    def score(self, name: str, n_jobs: int | None = 1) -> np.ndarray:
        """One of the properties that a term node stores."""
        if name == "pagerank":
            weights = _NO_WEIGHTS if self.weights is None else self.weights
            return centrality.pagerank(self.node_offsets, self.indptr, self.sources, weights)
        if name == "closeness":
            return self._closeness(n_jobs)
        side, _, kind = name.rpartition("_")
        if self.directed and not side:
            return self.score(f"in_{kind}") + self.score(f"out_{kind}")
        ends = self.sources if side == "out" else self.targets
        if kind == "strength":
            return np.bincount(ends, self.weights, len(self.indptr) - 1).astype(np.float64, copy=False)
        return np.bincount(ends, minlength=len(self.indptr) - 1)

    def _closeness(self, n_jobs: int | None) -> np.ndarray:
        """(r / hops) x (r / (n - 1)), for the r nodes that reach a node: Wasserman and Faust's form."""
        sizes = np.diff(self.node_offsets)
        refuse_large_closeness(sizes, MOST_GRAPH_TERMS, lambda _: "The graph")
        indptr, others = self.indptr, self.sources
        if self.directed:
            shape = (len(indptr) - 1,) * 2
            indptr, others = _kernel_arrays(
                sparse.csc_array((np.ones(len(others), bool), others, indptr), shape).tocsr()
            )
        parts = thread_count(n_jobs) if sizes.max(initial=0) > 4 * centrality.SOURCES_AT_ONCE else 1
        shares = map_threads(
            lambda part: centrality.distances(self.node_offsets, indptr, others, part, parts), range(parts), n_jobs
        )
        reached, hops = sum(shares[1:], shares[0]).T
        return reached * reached / np.maximum(hops * np.repeat(sizes - 1, sizes), 1)


def _kernel_arrays(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    # Other integer types would make numba compile each kernel again.
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32)
