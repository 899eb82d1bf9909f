"""The second pass: every graph's distinct edges, spread over the workers by their terms."""

import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask import delayed
from dask.delayed import Delayed

from graphwords.classify.partitions.census import Builder
from graphwords.classify.partitions.parts import Part
from graphwords.graph.graphs import Graphs
from graphwords.settings import Settings
from graphwords.text import Vocabulary

_KEYS = ["source", "target", "graph"]


def distinct_edges(parts: list[Delayed], builder: Delayed, vocabulary: Delayed, settings: Settings) -> dd.DataFrame:
    """Each edge of each graph once: source, target, graph, documents and, if edges are weighted, weight.

    Two terms' edges in all the graphs share a partition. Both terms choose it, or the one with `the` would be huge.
    """
    meta = pd.DataFrame({name: np.empty(0, np.int32) for name in [*_KEYS, "documents"]})
    if settings.edge_weight:
        meta["weight"] = np.empty(0)
    shares = [delayed(_edges)(part, builder, vocabulary, settings) for part in parts]
    edges = dd.from_delayed(shares, meta, verify_meta=False).shuffle(["source", "target"], ignore_index=True)
    return edges.map_partitions(_merged, settings.edge_weight, meta=meta)


def _edges(part: Part, builder: Builder, vocabulary: Vocabulary, settings: Settings) -> pd.DataFrame:
    tokens = builder.encode(part)
    # Both lists of terms are sorted, so an undirected edge points the same way in every partition.
    ids = vocabulary.places(tokens.terms)

    def table(graphs: Graphs, numbers: np.ndarray) -> pd.DataFrame:
        edges, terms = graphs.edges(), ids[graphs.terms]
        keys = dict(zip(_KEYS, (terms[edges.sources], terms[edges.targets], numbers[edges.sources]), strict=True))
        weights = {} if edges.weights is None else {"weight": edges.weights}
        return pd.DataFrame(keys | {"documents": edges.documents} | weights)

    return pd.concat(builder.map(table, part, tokens, settings), ignore_index=True)


def _merged(edges: pd.DataFrame, edge_weight: str | None) -> pd.DataFrame:
    """Counts add up, while an embedding weight depends on the two terms alone."""
    weights = {"weight": "sum" if edge_weight == "count" else "first"} if edge_weight else {}
    return edges.groupby(_KEYS, as_index=False, sort=False).agg({"documents": "sum"} | weights)
