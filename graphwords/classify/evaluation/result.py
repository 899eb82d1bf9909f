"""What an evaluation found, as tables."""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from graphwords.classify.evaluation.candidates import Candidate
from graphwords.classify.evaluation.dataset import Dataset, names_of
from graphwords.classify.evaluation.metrics import Outcome, compare
from graphwords.classify.evaluation.protocol import Protocol
from graphwords.classify.evaluation.verdict import verdict


class Evaluation:
    """Each table starts with the scheme, classifier, window and centrality of the row that it is about.

    `protocol` says which documents were tested, and `verdict` whether the graph helped.
    """

    def __init__(
        self,
        dataset: Dataset,
        protocol: Protocol,
        outcomes: dict[Candidate, Outcome],
        baselines: dict[Candidate, Candidate],
    ) -> None:
        self._dataset, self._splits, self._outcomes, self._baselines = dataset, protocol.splits, outcomes, baselines
        self._tested = np.concatenate([split.test for split in protocol.splits])
        self._names = np.array(dataset.labels, object)
        self.has_several_labels = dataset.has_several_labels
        self.protocol = f"Tested on {len(self._tested):,} documents: {protocol.description}."
        self.verdict = verdict(outcomes, baselines)

    def __repr__(self) -> str:
        return f"{self.protocol}\n{self.scores.iloc[:, :11].to_string(index=False)}\n{self.verdict}"

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Accuracy and F1, and the difference in accuracy from the baseline with its 95% interval and tests."""

        def columns(row: Candidate, outcome: Outcome) -> dict[str, Any]:
            baseline = self._baselines[row]
            paired = compare(outcome.right, self._outcomes[baseline].right)
            if row == baseline:
                paired |= {"difference_low": 0.0, "difference_high": 0.0}
            rest = {"C": outcome.C or np.nan, "documents": len(self._tested), "name": row.name}
            return outcome.scores() | paired | rest | {"baseline": [baseline.name]}

        return self._table(columns)

    @cached_property
    def labels(self) -> pd.DataFrame:
        """Each label's precision, recall and F1, and its number of tested documents."""
        return self._table(lambda _, outcome: self._named(outcome.by_label()))

    @cached_property
    def confusions(self) -> pd.DataFrame:
        """The mistakes: how many documents with `label` were taken for `predicted`."""
        return self._table(lambda _, outcome: self._named(outcome.confusions()))

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Each tested document, in the input's order. Several labels are joined by semicolons, the best first."""
        order = np.argsort(self._tested)
        folds = np.repeat([split.name for split in self._splits], [len(split.test) for split in self._splits])
        rows = self._tested[order]
        true = list(map(";".join, self._dataset.label_sets(rows)))
        documents = {"id": self._dataset.ids[rows], "fold": folds[order], "label": true}

        def columns(_: Candidate, outcome: Outcome) -> dict[str, Any]:
            given = zip(
                self._names[outcome.top[order]], names_of(outcome.given[order], self._dataset.labels), strict=True
            )
            predicted = [";".join(dict.fromkeys([top, *others])) for top, others in given]
            return documents | {"predicted": predicted, "correct": outcome.right[order]}

        return self._table(columns)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw accuracy and macro-F1 against the window, as PNG, SVG or PDF by the path's ending."""
        from graphwords.classify.evaluation.plot import plot_windows

        plot_windows(self.scores, self.protocol, path)

    def _named(self, columns: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        return columns | {name: self._names[columns[name]] for name in ("label", "predicted") if name in columns}

    def _table(self, columns: Callable[[Candidate, Outcome], Mapping[str, Any]]) -> pd.DataFrame:
        parts = [pd.DataFrame({**row._asdict(), **columns(row, outcome)}) for row, outcome in self._outcomes.items()]
        return pd.concat(parts, ignore_index=True).astype({"window": "Int64"})
