"""The matrices of an evaluation, from one pass of the tokeniser."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from graphwords.classify.evaluation.dataset import Dataset, Split
from graphwords.errors import InputError
from graphwords.graph.graphs import Scores, score_graphs
from graphwords.graph.groups import Groups
from graphwords.graph.weights import Weighting
from graphwords.settings import Settings
from graphwords.text import BREAK, Tokenizer, Tokens


class Features:
    """A matrix has a row for every document, and weights that were fitted on one split's pool alone."""

    def __init__(self, dataset: Dataset, settings: Settings, n_jobs: int | None = -1) -> None:
        self._dataset, self._settings, self._n_jobs = dataset, settings, n_jobs
        self._scores: dict[str, Scores] = {}

    @cached_property
    def tokens(self) -> Tokens:
        return Tokenizer(self._settings).encode(self._dataset.texts, self._n_jobs)

    def weighted(self, weighting: Weighting, window: int | None, split: Split) -> sparse.csr_matrix:
        """Document scores are kept until another window is asked for."""
        if window not in (None, self._settings.window):
            self._settings, self._scores = replace(self._settings, window=window), {}
        tokens, settings = self.tokens, self._settings
        if (name := weighting.document_score(settings)) not in self._scores:
            self._scores[name] = score_graphs(tokens, Groups.each(np.arange(len(tokens))), settings, name, self._n_jobs)
        labels = self._dataset.label_groups(split.train) if weighting.label_score(settings) else None
        columns = weighting.fit(tokens, split.pool, labels, settings, self._n_jobs)
        return weighting.matrix(self._scores[name], columns.places(len(tokens.terms)), columns.factors)

    def bigrams(self, split: Split) -> sparse.csr_matrix:
        """What `TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2))` makes of the same terms."""
        counts = self._bigram_counts[:, self._bigram_counts[split.pool].getnnz(axis=0) > 0]
        if not counts.shape[1]:
            raise InputError("The training texts hold no word; check --text and the text options.")
        return TfidfTransformer(sublinear_tf=True).fit(counts[split.pool]).transform(counts, copy=False)

    @cached_property
    def _bigram_counts(self) -> sparse.csr_matrix:
        return ngram_counts(self.tokens, 2)


def ngram_counts(tokens: Tokens, longest: int) -> sparse.csr_matrix:
    """How often each document holds each run of 1 to `longest` terms. No run crosses a break."""
    # A break after each document, so that a run can never reach into the next.
    ids = np.insert(tokens.ids, tokens.offsets[1:], BREAK).astype(np.int64)
    owners = np.repeat(np.arange(len(tokens), dtype=np.int32), np.diff(tokens.offsets) + 1)
    ends = np.flatnonzero(ids != BREAK)
    runs, blocks = np.zeros(len(ends), np.int64), []
    for _ in range(longest):
        distinct, runs = np.unique(runs * len(tokens.terms) + ids[ends], return_inverse=True)
        shape = len(tokens), len(distinct)
        blocks.append(sparse.csr_matrix((np.ones(len(runs)), (owners[ends], runs)), shape))
        goes_on = ids[ends + 1] != BREAK
        ends, runs = ends[goes_on] + 1, runs[goes_on]
    return sparse.hstack(blocks, format="csr")
