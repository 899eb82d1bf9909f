"""The way from texts to a matrix, which the vectoriser, `Corpus.features`, evaluation and the classifier all take."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from graphwords.graph.graphs import Graphs, Scores, check_closeness, score_graphs
from graphwords.graph.groups import Groups
from graphwords.graph.weights import Columns, Weighting
from graphwords.settings import Settings
from graphwords.text import Tokens
from graphwords.threads import together

_TINY_TOKENS, _SMALL_TOKENS = 30_000, 1_000_000


@dataclass(frozen=True)
class TextGraphs:
    """The graphs of tokenised texts. Given a dict, `kept` holds their scores from one matrix to the next."""

    tokens: Tokens
    settings: Settings
    n_jobs: int | None = -1
    kept: dict[str, Scores] | None = None

    def scores(self, name: str) -> Scores:
        """One property of the nodes of each text's own graph."""
        kept = {} if self.kept is None else self.kept
        if name not in kept:
            each = Groups.each(np.arange(len(self.tokens)))
            kept[name] = score_graphs(self.tokens, each, self.settings, name, self.n_jobs)
        return kept[name]

    def columns(self, weighting: Weighting, rows: np.ndarray, labels: Groups | None) -> Columns:
        """The terms and factors that these training rows give. `labels` groups some or all of those rows."""
        tokens, settings = self.tokens, self.settings
        name, label_score = weighting.collection_score(settings), weighting.label_score(settings)
        if name == "closeness":
            check_closeness(tokens, rows, lambda row: f"Text {row + 1}")

        def summary(graph: Graphs) -> tuple[Scores, np.ndarray]:
            return Scores(graph.offsets, graph.terms, graph.score(name or "count")), graph.documents

        # A small graph is too soon done to share out, so each of the two jobs gets a thread instead.
        is_small = labels and name == label_score == "degree" and len(tokens.ids) < _SMALL_TOKENS
        outer, inner = (self.n_jobs if len(tokens.ids) > _TINY_TOKENS else 1, 1) if is_small else (1, self.n_jobs)
        (scores, documents), of_labels = together(
            lambda: summary(Graphs(tokens, Groups.union(rows), settings, inner)),
            lambda: score_graphs(tokens, labels, settings, label_score, inner) if labels and label_score else None,
            n_jobs=outer,
        )
        return weighting.columns(scores, documents, len(rows), of_labels)

    def matrix(
        self, weighting: Weighting, places: np.ndarray, factors: np.ndarray, dtype: Any = float
    ) -> sparse.csr_matrix:
        """A row for each text. `places` gives each term's column, or -1 to drop it."""
        scores = self.scores(weighting.document_score(self.settings))
        return weighting.matrix(scores, places, factors, dtype, consume=self.kept is None)

    def fitted(
        self, weighting: Weighting, rows: np.ndarray, labels: Groups | None
    ) -> tuple[sparse.csr_matrix, Columns]:
        """The matrix of all the texts in the columns that some of them give, and those columns."""
        columns = self.columns(weighting, rows, labels)
        return self.matrix(weighting, columns.places(len(self.tokens.terms)), columns.factors), columns
