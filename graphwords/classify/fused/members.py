"""The four members, fitted on the same texts."""

from dataclasses import dataclass

import numpy as np

from graphwords.classify.fused.features import Features
from graphwords.classify.fused.linear import Task
from graphwords.classify.fused.ratios import RatioSvm
from graphwords.classify.fused.weighted import WeightedSvm, shared_factors
from graphwords.graph.groups import Groups
from graphwords.graph.weights import Weighting
from graphwords.settings import Settings
from graphwords.text import Tokens


@dataclass(frozen=True)
class Members:
    """Everything that sees the labels is fitted here, so a fold's members know nothing of its held-out rows."""

    graph: WeightedSvm
    ratio: RatioSvm
    characters: WeightedSvm

    @classmethod
    def fit(cls, features: Features, tokens: Tokens, rows: np.ndarray, settings: Settings, task: Task) -> "Members":
        """`features` and `task` describe these `rows` of `tokens`."""
        label_graphs = Groups(rows[task.labels.members], np.unique(task.labels.offsets))
        columns = Weighting("tw-icw-lw").fit(tokens, rows, label_graphs, settings, task.n_jobs)
        terms, grams = len(tokens.terms), features.grams
        factors = np.append(np.zeros(terms), shared_factors(features.graph[:, terms:], task))
        factors[columns.terms] = columns.factors
        return cls(
            WeightedSvm.fit(features.graph, factors, terms, task),
            RatioSvm.fit(features.leading, task),
            WeightedSvm.fit(grams, shared_factors(grams, task), grams.shape[1], task),
        )

    def scores(self, features: Features) -> np.ndarray:
        """Members x texts x outputs: the graph SVM, the ratio SVM, naive Bayes and the character SVM."""
        graph = self.graph.scores(features.graph)
        return np.stack([graph, *self.ratio.scores(features.leading), self.characters.scores(features.grams)])

    @property
    def biases(self) -> np.ndarray:
        """Members x outputs."""
        graph, ratio, characters = (member.linear.bias for member in (self.graph, self.ratio, self.characters))
        return np.stack([graph, ratio, np.zeros_like(ratio), characters])
