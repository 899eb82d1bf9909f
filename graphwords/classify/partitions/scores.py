"""The collection's and the labels' scores, from edges that are spread over the workers."""

import logging

import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask import delayed
from scipy import sparse

from graphwords.classify.partitions.census import COLLECTION
from graphwords.classify.partitions.parts import merged
from graphwords.errors import InputError
from graphwords.graph.network import Network

MOST_GATHERED_EDGES = 100_000_000


def summed_scores(
    edges: dd.DataFrame, names: tuple[str, str], shape: tuple[int, int], directed: bool
) -> sparse.csr_array:
    """A row for each graph of a degree or strength: the first name's for the collection, the second's for labels.

    No edge is in two partitions, so the partitions' scores add up.
    """
    return merged(sum, [delayed(_scores)(own, names, shape, directed) for own in edges.to_delayed()]).compute()


def gathered_scores(edges: dd.DataFrame, name: str, terms: int, directed: bool, n_jobs: int | None) -> np.ndarray:
    """The collection's PageRank or closeness, which need its whole graph in this process."""
    edges = edges[edges["graph"] == COLLECTION]
    if (size := len(edges)) > MOST_GATHERED_EDGES:
        raise InputError(
            f"The collection's {name} needs all its {size:,} edges in one process, and the limit is "
            f"{MOST_GATHERED_EDGES:,}; use --collection-centrality degree, which has none."
        )
    logging.getLogger("graphwords").info("The collection's %s needs all its %s edges here.", name, f"{size:,}")
    whole = edges.compute()
    network = _network(whole, terms, whole["source"].to_numpy(), whole["target"].to_numpy(), directed)
    return network.score(name, n_jobs)


def _scores(edges: pd.DataFrame, names: tuple[str, str], shape: tuple[int, int], directed: bool) -> sparse.csr_array:
    starts = edges["graph"].to_numpy(np.int64) * shape[1]
    ends, nodes = pd.factorize(np.append(starts + edges["source"], starts + edges["target"]))
    network = _network(edges, len(nodes), ends[: len(edges)], ends[len(edges) :], directed)
    graphs, terms = np.divmod(nodes, shape[1])
    scores = {name: network.score(name) for name in set(names)}
    values = np.where(graphs == COLLECTION, scores[names[0]], scores[names[1]])
    return sparse.csr_array((values, (graphs, terms)), shape, np.float64)


def _network(edges: pd.DataFrame, nodes: int, sources: np.ndarray, targets: np.ndarray, directed: bool) -> Network:
    weights = edges["weight"].to_numpy() if "weight" in edges else None
    return Network.from_edges(np.array([0, nodes]), sources, targets, weights, directed)
