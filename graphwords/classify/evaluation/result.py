"""What an evaluation found, as tables and in words."""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from graphwords.classify.evaluation.dataset import Dataset, Protocol, names_of
from graphwords.classify.evaluation.experiment import BIGRAMS, MAJORITY, Candidate
from graphwords.classify.evaluation.metrics import Outcome, compare

SIGNIFICANCE = 0.05
_FEW_DOCUMENTS = 100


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
        judge_fused: bool = False,
    ) -> None:
        self._dataset, self._splits, self._outcomes, self._baselines = dataset, protocol.splits, outcomes, baselines
        self._tested = np.concatenate([split.test for split in protocol.splits])
        self._names = np.array(dataset.labels, object)
        self.has_several_labels = dataset.has_several_labels
        self.protocol = f"Tested on {len(self._tested):,} documents: {protocol.description}."
        self.verdict = " ".join([verdict(outcomes, baselines, judge_fused), *_meaning_verdict(outcomes)])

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


def verdict(
    outcomes: dict[Candidate, Outcome], baselines: dict[Candidate, Candidate], judge_fused: bool = False
) -> str:
    """The best graph row against its baseline. The best of many is partly luck, so p is multiplied by their number.

    With `judge_fused`, only the model that `train` makes is in the running. What meaning adds is not the graph's doing.
    """
    tried = [row for row in outcomes if row.uses_graph and not row.uses_meaning and baselines[row] != row]
    tried = [row for row in tried if judge_fused and row.classifier == "fused"] or tried
    if not tried:
        return "No graph was compared with the baseline; add one, such as --scheme tw-icw-lw or --classifier fused."

    def accuracy(row: Candidate) -> float:
        return float(outcomes[row].right.mean())

    def beats(row: Candidate, other: Candidate, tries: int) -> bool:
        test = compare(outcomes[row].right, outcomes[other].right)
        return test["difference"] > 0 and test["p_value"] * tries < SIGNIFICANCE

    best = max(tried, key=accuracy)
    baseline, tested = baselines[best], len(outcomes[best].right)
    is_better, is_worse = beats(best, baseline, len(tried)), beats(baseline, best, 1)
    plain = max((row for row in outcomes if not row.uses_graph), key=accuracy)
    p_value = compare(outcomes[best].right, outcomes[baseline].right)["p_value"]
    evidence = _p(p_value)
    if len(tried) > 1 and accuracy(best) > accuracy(baseline):
        evidence = f"{_p(min(1, p_value * len(tried)))} after allowing for {len(tried)} tries"
    subject = describe(best) + (f", the best of {len(tried)} graph rows," if len(tried) > 1 else "")
    facts = f"{subject} is right on {accuracy(best):.1%} and {describe(baseline)} on {accuracy(baseline):.1%}"
    facts += f" ({evidence})"
    if baseline.uses_graph:
        finding = "Better than" if is_better else "Worse than" if is_worse else "No clear difference from"
        text = f"{finding} the baseline: {facts}."
    elif is_better and beats(best, plain, len(tried)):
        text = f"The graph helped: {facts}."
        if best.classifier == "fused":
            text += " That classifier also reads pairs and character n-grams, so the gain is not the graph's alone."
    elif is_better:
        text = (
            f"The graph beat the baseline, but not clearly every model without a graph: {facts}, "
            f"while {describe(plain)} gets {accuracy(plain):.1%}."
        )
    else:
        text = f"The graph {'did not help' if is_worse else 'made no clear difference'}: {facts}."
    if tested < _FEW_DOCUMENTS:
        return f"{text} With only {tested} tested, even a large difference can be chance."
    if not any(beats(row, MAJORITY, len(outcomes) - 1) for row in outcomes):
        return f"{text} No row is clearly better than always giving the commonest label."
    return text


def _meaning_verdict(outcomes: dict[Candidate, Outcome]) -> list[str]:
    """The best fused model against itself with meaning, if that was scored."""
    pairs = [
        (outcomes[row._replace(scheme="fused")].right, outcomes[row].right) for row in outcomes if row.uses_meaning
    ]
    if not pairs:
        return []
    without, with_it = max(pairs, key=lambda pair: pair[0].mean())
    test = compare(with_it, without)
    finding = "helped" if test["difference"] > 0 else "did harm"
    return [
        f"Meaning {finding if test['p_value'] < SIGNIFICANCE else 'made no clear difference'}: with it, the fused "
        f"classifier is right on {with_it.mean():.1%}, against {without.mean():.1%} ({_p(test['p_value'])})."
    ]


def describe(row: Candidate) -> str:
    if row in (MAJORITY, BIGRAMS):
        return "the commonest label" if row == MAJORITY else "1-2-gram TF-IDF"
    name = row.scheme + (f" by {row.centrality}" if row.centrality not in (None, "degree", "rw") else "")
    name = "the fused classifier" if row.classifier == "fused" else f"{name} with {row.classifier}"
    name += " with meaning" * row.uses_meaning
    return f"{name} at window {row.window}" if row.window else name


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"
