"""The two engines that score stored graphs: Cypher with GDS, and the kernels."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from graphwords.analytics.view import View
from graphwords.errors import DatabaseError
from graphwords.queries import cypher
from graphwords.threads import map_threads, offsets_of

PROJECTIONS = "graphwords-ranking-"
_NODES_A_READ = 5_000


@dataclass(frozen=True)
class StoredGraphs:
    """Graph `g` has the nodes `nodes[offsets[g]:offsets[g + 1]]`, as internal ids."""

    nodes: np.ndarray
    offsets: np.ndarray
    is_collection: bool = False

    @classmethod
    def of(cls, graphs: Sequence[Sequence[int]], is_collection: bool = False) -> "StoredGraphs":
        sizes = [len(nodes) for nodes in graphs if nodes]
        return cls(np.fromiter(chain.from_iterable(graphs), np.int64), offsets_of(sizes), is_collection)

    @cached_property
    def _order(self) -> np.ndarray:
        return np.argsort(self.nodes)

    def places(self, nodes: np.ndarray) -> np.ndarray:
        """Where each of these nodes stands in `self.nodes`."""
        return self._order[np.searchsorted(self.nodes, nodes, sorter=self._order)]


def gds_scores(view: View, graphs: StoredGraphs, centralities: Sequence[str]) -> dict[str, np.ndarray]:
    """PageRank or closeness of each node. GDS scores the graphs as one, and they are then put on their own scales."""
    name, sizes, scores = PROJECTIONS + uuid.uuid4().hex, np.diff(graphs.offsets), {}
    # A projection lives on one member of a cluster, and writes all go to the same one.
    run = view.database.write
    try:
        projected = _project(view, graphs, name)
        for centrality in centralities:
            weight = "weight" if view.settings.edge_weight else None
            [found] = run(cypher(f"ranking/{centrality}"), graph=name, weight=weight)
            if not found.get("converged", True):
                raise DatabaseError("GDS's PageRank did not converge; run the command again with --engine local.")
            nodes, values = np.array(found["nodes"]), np.zeros(len(graphs.nodes))
            inside = np.isin(nodes, graphs.nodes)
            values[graphs.places(nodes[inside])] = np.array(found["scores"])[inside]
            if centrality == "pagerank":
                scores[centrality] = values / np.repeat(np.add.reduceat(values, graphs.offsets[:-1]), sizes)
            else:
                scores[centrality] = (
                    np.nan_to_num(values) * (projected - 1) / np.repeat(np.maximum(sizes - 1, 1), sizes)
                )
    finally:
        run(cypher("ranking/release"), start=name)
    return scores


def kernel_scores(view: View, graphs: StoredGraphs, properties: Sequence[str]) -> dict[str, np.ndarray]:
    """Any of the properties that a term node stores, from the edges pulled out of Neo4j."""
    from graphwords.graph.network import Network

    weighted = bool(view.settings.edge_weight)

    def pull(nodes: np.ndarray) -> list[np.ndarray]:
        [edges] = view.read("ranking/edges", nodes=nodes.tolist(), weighted=weighted)
        ends = [graphs.places(np.array(edges[end], np.int64)) for end in ("sources", "targets")]
        return [*ends, np.array(edges["weights"], np.float64)]

    # Common words have most of the edges, so each read takes every n-th node.
    reads = len(graphs.nodes) // _NODES_A_READ + 1
    parts = map_threads(pull, [graphs.nodes[start::reads] for start in range(reads)], 2)
    sources, targets, weights = map(np.concatenate, zip(*parts, strict=True))
    network = Network.from_edges(
        graphs.offsets, sources, targets, weights if weighted else None, view.settings.directed
    )
    return {name: network.score(name, -1) for name in properties}


def _project(view: View, graphs: StoredGraphs, name: str) -> int:
    directed, weighted, run = view.settings.directed, bool(view.settings.edge_weight), view.database.write
    if graphs.is_collection:
        options = {"orientation": "NATURAL" if directed else "UNDIRECTED", "properties": ["weight"] * weighted}
        return run(cypher("ranking/project_collection"), graph=name, **options)[0]["nodes"]
    options = {"nodes": graphs.nodes.tolist(), "undirected": [] if directed else ["*"]}
    return run(cypher("ranking/project"), graph=name, weighted=weighted, **options)[0]["nodes"]
