"""First groups of documents: the communities of the graph of documents, or of the graph of words."""

import numpy as np
from graspologic_native import leiden_csr
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import softmax

from graphwords.meaning.neighbours import NEIGHBOURS, Links, unit
from graphwords.topics.associations import FEWEST_DOCUMENTS, MOST_TERMS, associated
from graphwords.topics.documents import Documents, membership

_FEWEST_TERMS = 4
_ROUNDS = 10
_BACKGROUND = 0.5  # the share of a document's stems that are taken to be of no subject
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
    """Each document's group from 1, or 0. It starts in the community of stems to which its own are most tied."""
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
    groups = (scores.argmax(axis=1) + 1) * (np.diff(cells.indptr) > 0)
    return settled(documents.cells[:, np.flatnonzero(held > 1)], copies.clip(max=FEWEST_DOCUMENTS), groups)


def settled(cells: sparse.csr_array, copies: np.ndarray, start: np.ndarray) -> np.ndarray:
    """The groups after each document has moved, for some rounds, to the one that probably wrote its stems.

    A stem has one community, but many subjects use it. So here a group draws stems as its other members do, or else
    as the whole corpus does. A document stays where it started unless some group is more likely than not.
    """
    usual = copies @ cells / (copies @ cells).sum()
    rows, columns = cells.nonzero()

    def evidence(counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
        return np.log1p((1 - _BACKGROUND) / _BACKGROUND * counts / expected, dtype=np.float32)

    groups = start
    for _ in range(_ROUNDS):
        numbers, places = np.unique(groups, return_inverse=True)
        members = membership(places + 1, copies * (groups > 0))
        counts = (members @ cells).sorted_indices()
        totals, weights = counts.sum(axis=1) + 1, counts.tocoo(copy=True)
        weights.data = evidence(weights.data, totals[weights.row] * usual[weights.col])
        scores = (cells @ weights.T).toarray()
        # A document is no evidence for itself, or its rare stems would hold it wherever it is.
        others = (counts[places[rows], columns] - 1).clip(0)
        own = evidence(others, totals[places[rows]] * usual[columns])
        scores[np.arange(len(groups)), places] = np.bincount(rows, own, len(groups))
        chances = softmax(scores + np.log(members.sum(axis=1).clip(1e-9)), axis=1)
        sure = (chances.max(axis=1) > 0.5) & (scores[np.arange(len(groups)), chances.argmax(axis=1)] > 0)
        groups = np.where(sure, numbers[chances.argmax(axis=1)], start)
    return groups
