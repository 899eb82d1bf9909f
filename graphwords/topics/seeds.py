"""First groups of documents: the communities of the graph of documents, or of the graph of words."""

import numpy as np
from graspologic_native import leiden_csr
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from graphwords.meaning.neighbours import NEIGHBOURS, Links, unit
from graphwords.topics.associations import FEWEST_DOCUMENTS, MOST_TERMS, associated
from graphwords.topics.documents import Documents, membership

_FEWEST_TERMS = 4
_SAME_SUBJECT = 0.8  # the cosine of two communities' centres, with the mean taken away
_LEAST_COSINE = 0.3  # of an edge that counts, with the mean taken away and with it left in


def communities(graph: sparse.csr_array, resolution: float) -> np.ndarray:
    """Each node's Leiden community in a symmetric graph, by the highest modularity of four seeded starts."""
    nodes = range(graph.shape[0])
    if not graph.nnz:  # which the library cannot take
        return np.array(nodes, np.int64)
    arrays = graph.indptr.astype(np.int64), graph.indices.astype(np.int32), graph.data.astype(np.float64)
    _, found = leiden_csr(*arrays, len(nodes), resolution, iterations=2, trials=4, seed=0)
    return np.array([found[node] for node in nodes], np.int64)


def by_meaning(vectors: np.ndarray, links: Links, resolution: float) -> np.ndarray:
    """Each document's community, from 1. Among few documents, fewer neighbours count."""
    rank = np.arange(len(links.sources)) - np.searchsorted(links.sources, links.sources)
    sources, targets, scores = (column[rank < min(NEIGHBOURS, len(vectors) ** 0.5)] for column in links)
    # The cosine of two unit vectors less their mean, from their own cosine.
    mean = vectors.sum(axis=0) / np.float32(len(vectors) + 1)
    along, lengths = vectors @ mean, np.linalg.norm(vectors - mean, axis=1).clip(1e-6)
    weights = (scores - along[sources] - along[targets] + mean @ mean) / (lengths[sources] * lengths[targets])
    near = np.minimum(weights, scores) >= _LEAST_COSINE
    graph = sparse.csr_array((weights[near], (sources[near], targets[near])), shape=(len(vectors),) * 2)
    groups = communities(graph + graph.T, resolution)
    if not len(groups):
        return groups
    # Many texts that are nearly equal have all their neighbours among themselves, and so cut one subject in pieces.
    centres = unit(membership(groups + 1) @ (vectors - mean))
    pairs = centres @ centres.T >= _SAME_SUBJECT ** (1 / max(resolution, 1))
    return connected_components(pairs, directed=False)[1][groups] + 1


def by_words(documents: Documents, copies: np.ndarray, resolution: float) -> np.ndarray:
    """The community of stems, from 1, to which each document's own are most strongly tied; or 0."""
    # An answer that many gave is evidence for its words, but no more so for being given a thousand times.
    rows = np.repeat(np.arange(len(documents)), copies.clip(max=FEWEST_DOCUMENTS))
    held = documents.cells[rows].sum(axis=0)
    usable = np.flatnonzero((held >= min(FEWEST_DOCUMENTS, 2 + len(rows) // 100)) & (held <= len(rows) / 2))
    columns = np.sort(usable[np.argsort(-held[usable], kind="stable")[:MOST_TERMS]])
    cells = documents.cells[:, columns]
    if not cells.nnz:
        return np.zeros(len(documents), np.int64)
    edges = associated(cells[rows])
    graph = sparse.csr_array((edges.scores, (edges.sources, edges.targets)), shape=(cells.shape[1],) * 2)
    community = communities(graph + graph.T, resolution)
    ties = edges.sums(edges.scores * (community[edges.sources] == community[edges.targets]), len(community))
    ties = np.where(ties > 0, ties, 1.0)
    alone = np.bincount(community)[community] < _FEWEST_TERMS
    # "Good" and "nice" share no answer, as one does for the other. Praise is parted from complaint later.
    community[alone & documents.judging[columns]] = community.max() + 1
    idf = np.log((1 + len(documents)) / cells.sum(axis=0))
    weights = idf * ties / np.sqrt(np.bincount(community, ties**2))[community]
    # "Price" alone is a theme of a survey, but only for the answers that have no other.
    scores = cells @ membership(community + 1, weights * np.where(alone, 1e-3, 1)).T
    return (scores.argmax(axis=1) + 1) * (np.diff(cells.indptr) > 0)
