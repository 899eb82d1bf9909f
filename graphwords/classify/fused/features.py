"""From tokens to what the members see: a graph's nodes, its adjacent pairs, and the nodes' character n-grams."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse

from graphwords.classify.edges import Pairs
from graphwords.classify.fused.grams import gram_keys, gram_matrix
from graphwords.classify.fused.linear import per_entry
from graphwords.errors import InputError
from graphwords.graph.graphs import score_graphs
from graphwords.graph.groups import Groups
from graphwords.graph.weights import stored_name
from graphwords.settings import Settings
from graphwords.text import Tokenizer, Tokens, Vocabulary

# N-grams cost about ten entries a node. They pay where evidence is scarce: in small corpora and in short texts.
_SMALL_CORPUS_NODES, _SHORT_TEXT_NODES, _MOST_GRAM_NODES = 500_000, 50, 4_000_000
_MOST_NODES_BY_LABELS = 100_000_000
_LEAD_NODES, _LEAD_BOOST = 20, 2
_NODE_UNIT = 2.1  # about what a node in running text comes to, so that it weighs as much as a pair


@dataclass(frozen=True)
class Features:
    """A row for each text. `degrees` has a column for each term of the batch, the others for each known feature."""

    degrees: sparse.csr_matrix  # log(1 + degree)
    nodes: sparse.csr_matrix  # the same, for the known terms
    leading: sparse.csr_matrix  # the nodes, raised near the start of the text, beside the pairs
    pairs: sparse.csr_matrix
    grams: sparse.csr_matrix

    def take(self, rows: np.ndarray) -> "Features":
        return Features(*(matrix[rows] for matrix in vars(self).values()))


@dataclass(frozen=True)
class Batch:
    """Tokenised texts, with each term's column (or -1) and known n-grams."""

    tokens: Tokens
    places: np.ndarray
    term_grams: sparse.csr_matrix

    def part(self, first: int, last: int) -> "Batch":
        return replace(self, tokens=replace(self.tokens, offsets=self.tokens.offsets[first : last + 1]))


@dataclass
class FeatureSpace:
    """The terms, pairs and n-grams that a model knows."""

    settings: Settings
    vocabulary: Vocabulary
    pairs: Pairs
    grams: np.ndarray  # sorted hashes
    vectors: np.ndarray | None  # with embedding weights; kept here so that predicting opens no other file
    _tokenizer: Tokenizer = field(init=False)

    def __post_init__(self) -> None:
        self._tokenizer = Tokenizer(replace(self.settings, edge_weight=None, embeddings=None), punctuation=True)

    @classmethod
    def fit(
        cls, texts: list[str], labels: int, settings: Settings, n_jobs: int | None
    ) -> tuple["FeatureSpace", Tokens, Features]:
        """The space of these training texts, their tokens and their features."""
        tokens = Tokenizer(settings, punctuation=True).encode(texts, n_jobs)
        if not tokens.terms:
            raise InputError("The training texts hold no word; choose the column that has them with --text.")
        places = np.arange(len(tokens.terms), dtype=np.int32)
        degrees = _log_degrees(tokens, settings, n_jobs)
        grams = np.zeros(0, np.uint64)
        is_short = degrees.nnz <= _SHORT_TEXT_NODES * len(texts)
        if degrees.nnz <= min(_MOST_GRAM_NODES if is_short else _SMALL_CORPUS_NODES, _MOST_NODES_BY_LABELS / labels):
            # A long text holds nearly every letter and pair of letters.
            owners, keys = gram_keys(tokens.terms, (1, 2, 3, 4) if is_short else (3, 5))
            grams, which = np.unique(keys, return_inverse=True)
            grams = grams[np.bincount(which, np.bincount(degrees.indices)[owners]) >= 2]
        pairs = Pairs.fit(tokens, np.arange(len(texts)), places, n_jobs)
        space = cls(settings, Vocabulary(tokens.terms), pairs, grams, tokens.vectors)
        batch = Batch(tokens, places, gram_matrix(tokens.terms, grams))
        return space, tokens, space._features(batch, degrees, n_jobs)

    def encode(self, texts: list[str], n_jobs: int | None) -> Batch:
        tokens = self._tokenizer.encode(texts, n_jobs)
        places = self.vocabulary.places(tokens.terms)
        if self.vectors is not None:
            tokens = replace(tokens, vectors=self.vectors[places] * (places >= 0)[:, None])
        return Batch(tokens, places, gram_matrix(tokens.terms, self.grams))

    def features(self, batch: Batch) -> Features:
        return self._features(batch, _log_degrees(batch.tokens, self.settings, 1), 1)

    def _features(self, batch: Batch, degrees: sparse.csr_matrix, n_jobs: int | None) -> Features:
        columns = batch.places[degrees.indices]
        known = np.flatnonzero(columns >= 0)
        layout, shape = (
            (columns[known], np.searchsorted(known, degrees.indptr)),
            (degrees.shape[0], len(self.vocabulary.terms)),
        )
        nodes = sparse.csr_matrix((degrees.data[known], *layout), shape)
        # A graph's nodes come in order of first use.
        rank = (known - per_entry(nodes, degrees.indptr[:-1])).astype(np.float32)
        raised = nodes.data * (1 + _LEAD_BOOST * _LEAD_NODES / (_LEAD_NODES + rank)) / _NODE_UNIT
        pairs = self.pairs.matrix(batch.tokens, batch.places, n_jobs)
        leading = sparse.hstack([sparse.csr_matrix((raised, *layout), shape), pairs], format="csr")
        return Features(degrees, nodes, leading, pairs, degrees @ batch.term_grams)


def _log_degrees(tokens: Tokens, settings: Settings, n_jobs: int | None) -> sparse.csr_matrix:
    """log(1 + degree) of each text's nodes; a node with no edge counts as having one."""
    each = Groups.each(np.arange(len(tokens)))
    offsets, terms, degrees = score_graphs(tokens, each, settings, stored_name("degree", settings), n_jobs)
    values = np.log1p(np.where(degrees > 0, degrees, 1).astype(np.float32))
    return sparse.csr_matrix((values, terms, offsets), shape=(len(tokens), len(tokens.terms)))
