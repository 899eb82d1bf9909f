"""From texts to what the members see: a graph's nodes, its adjacent pairs, and the nodes' character n-grams."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from graphwords.classify.edges import Pairs
from graphwords.classify.encoding import Encoding
from graphwords.classify.fused.linear import with_values
from graphwords.classify.solver import Csr, kernel_arrays
from graphwords.errors import InputError
from graphwords.graph.matrices import TextGraphs
from graphwords.graph.weights import stored_name
from graphwords.settings import Settings
from graphwords.text import Tokenizer, Tokens, Vocabulary
from graphwords.text.unspaced import FIRST_UNSPACED, is_unspaced
from graphwords.threads import offsets_of

# N-grams cost about ten entries a node. They pay where evidence is scarce: in small corpora and in short texts.
_SMALL_CORPUS_NODES, _SHORT_TEXT_NODES, _MOST_GRAM_NODES = 500_000, 50, 4_000_000
_MOST_NODES_BY_LABELS = 100_000_000
_LEAD_NODES, _LEAD_BOOST = 20, 2
_NODE_UNIT = 2.1  # about what a node in running text comes to, so that it weighs as much as a pair
JOINT_SHARE = 0.75  # for each of the two terms, so that together they come to about one node in running text
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Joints(NamedTuple):
    """The n-grams across the ends of words in scripts with no spaces: a text, one of the two terms, and a column."""

    rows: np.ndarray
    terms: np.ndarray
    columns: np.ndarray

    def matrix(self, shape: tuple[int, int]) -> sparse.csr_matrix:
        return sparse.csr_matrix((np.full(len(self.rows), JOINT_SHARE, np.float32), (self.rows, self.columns)), shape)


@dataclass(frozen=True)
class Evidence:
    """A row for each text. `degrees` has a column for each term of the batch, the others for each known feature."""

    degrees: sparse.csr_matrix  # log(1 + degree)
    graph: sparse.csr_matrix  # the same for the known terms, then 1 for each pair
    leading: sparse.csr_matrix  # the entries of `graph`, with the nodes raised near the start of the text
    grams: sparse.csr_matrix
    term_grams: sparse.csr_matrix  # the n-grams in each term of the batch
    joints: Joints | None = None  # the other n-grams; only explanations need them, so `take` drops them
    meanings: np.ndarray | None = None  # sentence vectors

    def take(self, rows: np.ndarray) -> "Evidence":
        graph = self.graph[rows]
        leading = with_values(graph, self.leading[rows].data)
        meanings = None if self.meanings is None else self.meanings[rows]
        return Evidence(self.degrees[rows], graph, leading, self.grams[rows], self.term_grams, None, meanings)


class Contributions(NamedTuple):
    """A score, split among the entries of `Evidence.graph` and those of `Evidence.degrees`, or left whole."""

    known: np.ndarray | float = 0.0
    nodes: np.ndarray | float = 0.0
    whole: np.ndarray | float = 0.0


@dataclass(frozen=True)
class Batch:
    """Tokenised texts, with each term's column (or -1) and known n-grams."""

    tokens: Tokens
    places: np.ndarray
    term_grams: sparse.csr_matrix
    meanings: np.ndarray | None = None

    def part(self, first: int, last: int) -> "Batch":
        tokens = replace(self.tokens, offsets=self.tokens.offsets[first : last + 1])
        return replace(self, tokens=tokens, meanings=None if self.meanings is None else self.meanings[first:last])


@dataclass
class FeatureSpace:
    """The terms, pairs and n-grams that a model knows."""

    settings: Settings
    vocabulary: Vocabulary
    pairs: Pairs
    grams: np.ndarray  # sorted hashes
    vectors: np.ndarray | None  # with embedding weights; kept here so that predicting opens no other file
    encoder: Any = None  # with meaning, the sentence encoder's name or the caller's object
    fewest_holders: int = 2  # of an n-gram that is trained on
    _tokenizer: Tokenizer = field(init=False)

    def __post_init__(self) -> None:
        self._tokenizer = Tokenizer(replace(self.settings, edge_weight=None, embeddings=None), punctuation=True)

    @property
    def width(self) -> int:
        return len(self.vocabulary.terms) + len(self.pairs)

    @classmethod
    def fit(
        cls, texts: list[str], labels: int, settings: Settings, n_jobs: int | None
    ) -> tuple["FeatureSpace", Tokens, Evidence]:
        """The space of these training texts, their tokens and their evidence."""
        tokens = Tokenizer(settings, punctuation=True).encode(texts, n_jobs)
        if not tokens.terms:
            raise InputError("The training texts hold no word; choose the column that has them with --text.")
        places = np.arange(len(tokens.terms), dtype=np.int32)
        degrees = _log_degrees(tokens, settings, n_jobs)
        grams, fewest = np.zeros(0, np.uint64), 2
        is_short = degrees.nnz <= _SHORT_TEXT_NODES * len(texts)
        if degrees.nnz <= min(_MOST_GRAM_NODES if is_short else _SMALL_CORPUS_NODES, _MOST_NODES_BY_LABELS / labels):
            across = joint_keys(tokens, settings)[2]
            # Without spaces, a character or two is as telling as a word, and the ends of words are only a guess.
            is_like_words = is_short and degrees.nnz <= min(2 * len(across), _SMALL_CORPUS_NODES)
            fewest, end = (1, "") if is_like_words else (2, " ")
            # A long text holds nearly every letter and pair of letters.
            owners, keys = gram_keys(tokens.terms, (1, 2, 3, 4) if is_short else (3, 5), end)
            grams, which = np.unique(np.append(keys, across), return_inverse=True)
            holders = np.append(np.bincount(degrees.indices)[owners], np.full(len(across), 0.5))
            grams = grams[np.bincount(which, holders) >= fewest]
        pairs = Pairs.fit(tokens, np.arange(len(texts)), places, len(places), n_jobs)
        space = cls(settings, Vocabulary(tokens.terms), pairs, grams, tokens.vectors, fewest_holders=fewest)
        batch = Batch(tokens, places, gram_matrix(tokens.terms, grams))
        return space, tokens, space._evidence(batch, degrees, n_jobs)

    def encode(self, texts: list[str], n_jobs: int | None, meanings: np.ndarray | None = None) -> Batch:
        """`meanings` are the texts' sentence vectors, if the caller has them already."""
        tokens = self._tokenizer.encode(texts, n_jobs)
        places = self.vocabulary.places(tokens.terms)
        if self.vectors is not None:
            tokens = replace(tokens, vectors=self.vectors[places] * (places >= 0)[:, None])
        if self.encoder is not None and meanings is None:
            meanings = Encoding(self.encoder).vectors(texts, self._tokenizer.settings)
        return Batch(tokens, places, gram_matrix(tokens.terms, self.grams), meanings)

    def evidence(self, batch: Batch) -> Evidence:
        return self._evidence(batch, _log_degrees(batch.tokens, self.settings, 1), 1)

    def _evidence(self, batch: Batch, degrees: sparse.csr_matrix, n_jobs: int | None) -> Evidence:
        pairs, terms = self.pairs.matrix(batch.tokens, batch.places, n_jobs), len(self.vocabulary.terms)
        starts = np.zeros(len(degrees.indptr), np.int64)
        most = degrees.nnz + pairs.nnz
        columns, values, raised = np.empty(most, np.int32), np.empty(most, np.float32), np.empty(most, np.float32)
        _join(kernel_arrays(degrees), batch.places, kernel_arrays(pairs), terms, (starts, columns, values), raised)
        graph = sparse.csr_matrix((values, columns, starts), shape=(degrees.shape[0], self.width))
        grams, joints = degrees @ batch.term_grams, self._joints(batch.tokens)
        if joints:
            grams += joints.matrix(grams.shape)
        leading = with_values(graph, raised[: graph.nnz])
        return Evidence(degrees, graph, leading, grams, batch.term_grams, joints, batch.meanings)

    def _joints(self, tokens: Tokens) -> Joints | None:
        if not len(self.grams):
            return None
        rows, terms, keys = joint_keys(tokens, self.settings)
        columns = np.minimum(np.searchsorted(self.grams, keys), len(self.grams) - 1)
        known = self.grams[columns] == keys
        return Joints(rows[known], terms[known], columns[known]) if known.any() else None


def _log_degrees(tokens: Tokens, settings: Settings, n_jobs: int | None) -> sparse.csr_matrix:
    """log(1 + degree) of each text's nodes; a node with no edge counts as having one."""
    offsets, terms, degrees = TextGraphs(tokens, settings, n_jobs).scores(stored_name("degree", settings))
    values = np.log1p(np.where(degrees > 0, degrees, 1).astype(np.float32))
    return sparse.csr_matrix((values, terms, offsets), shape=(len(tokens), len(tokens.terms)))


@njit(nogil=True, cache=True)
def _join(nodes: Csr, places: np.ndarray, present: Csr, first_pair: int, joined: Csr, raised: np.ndarray) -> None:
    """Fill `joined` and `raised` with rows of the known nodes, which come in order of first use, and the pairs."""
    (node_starts, terms, degrees), (pair_starts, pairs, _), (starts, columns, values) = nodes, present, joined
    filled = 0
    for row in range(len(starts) - 1):
        for node in range(node_starts[row], node_starts[row + 1]):
            if places[terms[node]] >= 0:
                boost = 1 + _LEAD_BOOST * _LEAD_NODES / (_LEAD_NODES + node - node_starts[row])
                columns[filled], values[filled] = places[terms[node]], degrees[node]
                raised[filled] = degrees[node] * boost / _NODE_UNIT
                filled += 1
        for pair in range(pair_starts[row], pair_starts[row + 1]):
            columns[filled], values[filled], raised[filled] = first_pair + pairs[pair], 1, 1
            filled += 1
        starts[row + 1] = filled


def gram_keys(terms: list[str], lengths: Sequence[int] = range(1, 6), end: str = " ") -> tuple[np.ndarray, np.ndarray]:
    """The term and the 64-bit hash of every n-gram. `end` marks each end of a term."""
    padded = "".join(f"{end}{term}{end}" for term in terms).encode("utf-32-le", "surrogatepass")
    characters = np.frombuffer(padded, "<u4").astype(np.uint64)
    owners = np.repeat(np.arange(len(terms), dtype=np.int32), [len(term) + 2 * len(end) for term in terms])
    hashes, found = np.zeros(len(characters) + 1, np.uint64), []
    for length in range(1, max(lengths) + 1):
        hashes = hashes[:-1] * _MULTIPLIER + characters[length - 1 :]
        if length in lengths:
            within = np.flatnonzero((owners[: len(hashes)] == owners[length - 1 :]) & (hashes != ord(" ")))
            found.append((owners[within], hashes[within]))
    return np.concatenate([owner for owner, _ in found]), np.concatenate([key for _, key in found])


def joint_keys(tokens: Tokens, settings: Settings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where two dictionary words meet, for each of them: the text, the term, and the hash of the two characters there.

    It is the hash that they have inside a word, so that it matters little where the dictionary cuts.
    """
    # The terms are sorted, so most corpora are settled by a search.
    first = len(tokens.terms) if settings.token_pattern else bisect_left(tokens.terms, FIRST_UNSPACED)
    words = [term for term in range(first, len(tokens.terms)) if is_unspaced(tokens.terms[term])]
    if not words:
        return np.zeros(0, int), np.zeros(0, int), np.zeros(0, np.uint64)
    ends = np.zeros((len(tokens.terms) + 1, 2), np.uint64)
    ends[words] = [(ord(tokens.terms[term][0]), ord(tokens.terms[term][-1])) for term in words]
    ids = tokens.ids[tokens.offsets[0] : tokens.offsets[-1]]
    rows = np.repeat(np.arange(len(tokens)), np.diff(tokens.offsets))
    left, right = ends[ids[:-1], 1], ends[ids[1:], 0]
    at = np.flatnonzero((left > 0) & (right > 0) & (rows[:-1] == rows[1:]))
    return np.tile(rows[at], 2), np.append(ids[at], ids[at + 1]), np.tile(left[at] * _MULTIPLIER + right[at], 2)


def gram_matrix(terms: list[str], known: np.ndarray) -> sparse.csr_matrix:
    """1 for each of a term's n-grams that is among the sorted `known` hashes."""
    if not len(known):
        return sparse.csr_matrix((len(terms), 0), dtype=np.float32)
    owners, keys = gram_keys(terms)
    columns = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    owners, columns = np.divmod(
        np.unique((owners * np.int64(len(known)) + columns)[known[columns] == keys]), len(known)
    )
    starts = offsets_of(np.bincount(owners, minlength=len(terms)))
    return sparse.csr_matrix((np.ones(len(columns), np.float32), columns, starts), shape=(len(terms), len(known)))
