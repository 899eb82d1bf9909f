"""The classifier on tables of documents: what `train` and `predict` do."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from graphwords.classify.classifier import GraphClassifier, Verdict
from graphwords.corpus.sources import row_ids
from graphwords.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from graphwords.readers import DocumentTable

UNSURE = "unsure"
_log = logging.getLogger("graphwords")


def training_rows(documents: "pl.DataFrame", use_test_split: bool) -> tuple[list[str], list[Any]]:
    """The labelled texts, with a label each or, if any has several, a list each."""
    if not use_test_split and (held := documents["split"].eq_missing("test")).any():
        if held.all():
            raise InputError("Every document is in the test split; give --no-split to train on them all the same.")
        _log.info("Left out %s documents of the test split; --no-split takes them in.", f"{held.sum():,}")
        documents = documents.filter(~held)
    sizes = documents["labels"].list.len().fill_null(0)
    if 0 < (unlabelled := (sizes == 0).sum()) < len(sizes):
        _log.info("Left out %s documents that have no label.", f"{unlabelled:,}")
    documents = documents.filter(sizes > 0)
    labels = documents["labels"] if (sizes > 1).any() else documents["labels"].list.first()
    return documents["text"].to_list(), labels.to_list()


@dataclass(frozen=True)
class Predictor:
    """Turns tables of documents into rows of predictions, with the input columns `kept` after them."""

    classifier: GraphClassifier
    min_confidence: float = 0.0
    kept: tuple[str, ...] = ()

    @property
    def columns(self) -> list[str]:
        names = ["id", "label", "confidence", "because", *["probabilities"] * self._several]
        for name in self.kept:
            while name.lower() in map(str.lower, names):
                name = f"input_{name}"
            names.append(name)
        return names

    def rows(self, table: "DocumentTable", first_number: int = 1) -> list[tuple[Any, ...]]:
        """A row for each document. Those without an id are numbered from `first_number`."""
        ids = row_ids(table.documents, first_number)
        verdicts = self.classifier.verdicts(table.documents["text"].to_list())
        kept = [table.original[name].to_list() for name in self.kept]
        return [(own, *self._cells(verdict), *cells) for own, verdict, *cells in zip(ids, verdicts, *kept, strict=True)]

    @property
    def _several(self) -> bool:
        return self.classifier.thresholds_ is not None

    def _cells(self, verdict: Verdict) -> tuple[Any, ...]:
        sure = sum(probability >= self.min_confidence for probability in verdict.probabilities)
        # Where no label applies, the confidence is that the likeliest one does not.
        confidence = verdict.highest if verdict.labels else 1 - verdict.highest
        labels = verdict.labels[:sure] if confidence >= self.min_confidence else [UNSURE]
        because = ", ".join(verdict.reasons)
        if self._several:
            return labels, confidence, because, verdict.probabilities[:sure]
        return labels[0], confidence, because
