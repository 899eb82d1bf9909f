"""Training one classifier on one split. Whatever it needs tuned is tuned on folds of that split's training rows."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from graphwords.classify.evaluation import models
from graphwords.classify.evaluation.dataset import Dataset, Split
from graphwords.classify.evaluation.models import Task

MatrixOf = Callable[[Split], sparse.csr_matrix]
_INNER_FOLDS = 3
_FEWEST_TO_TUNE = 60  # training rows; with fewer, a search would follow noise
_ENOUGH_TO_VALIDATE = 1_500  # rows; further inner folds are skipped once this many are held out
_MOST_STEPS = 3
_LEAST_GAIN = 0.002  # smaller gains are noise, and would lead to large values of C, which are slow
_SEARCH_TOLERANCE = 0.1  # liblinear's own default, which ranks values of C as a tight one does


class Predictions(NamedTuple):
    """Each test row's best label, all the labels given to it, and the SVM's C."""

    top: np.ndarray
    marks: sparse.csr_matrix
    C: float | None = None


def learn(
    dataset: Dataset, split: Split, classifier: str, matrix: sparse.csr_matrix, refit: MatrixOf, C: float | None
) -> Predictions:
    """`matrix` was fitted for this split; `refit` gives the same weights fitted for an inner one."""

    def tasks(prepare: Callable[[Task], Task]) -> list[tuple[Split, Task]]:
        return [(inner, prepare(_task(dataset, inner, refit(inner)))) for inner in _inner_splits(dataset, split)]

    task = _task(dataset, split, matrix)
    if classifier == "svm":
        if C is None:
            start = 1 / _typical(row_norms(task.train, squared=True))
            C = _climb(dataset, tasks(models.compact), partial(models.svm, tol=_SEARCH_TOLERANCE), start)
        return decide(dataset, split, models.svm(models.compact(task), C))._replace(C=C)
    if classifier == "nb":
        alpha = _climb(dataset, tasks(lambda same: same), models.naive_bayes, _typical(task.train.data))
        return decide(dataset, split, models.naive_bayes(task, alpha))
    return decide(dataset, split, (models.rocchio if classifier == "rocchio" else models.nearest_neighbours)(task))


def majority(dataset: Dataset, split: Split) -> Predictions:
    return decide(dataset, split, np.zeros((len(split.test), 1)))


def decide(dataset: Dataset, split: Split, scores: np.ndarray) -> Predictions:
    """The best label and, where documents have several, every other that scores above 0."""
    known = known_labels(dataset, split)
    chosen = scores > 0 if dataset.has_several_labels else np.zeros(scores.shape, bool)
    best = scores.argmax(axis=1)
    chosen[np.arange(len(best)), best] = True
    rows, columns = np.nonzero(chosen)
    shape = len(best), len(dataset.labels)
    return Predictions(known[best], sparse.csr_matrix((np.ones(len(rows), np.int32), (rows, known[columns])), shape))


def known_labels(dataset: Dataset, split: Split) -> np.ndarray:
    """The labels that the training rows have. The commonest is first, so it wins a tie."""
    counts = dataset.marks[split.train].getnnz(axis=0)
    return np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]


def _task(dataset: Dataset, split: Split, matrix: sparse.csr_matrix) -> Task:
    return Task(matrix[split.train], dataset.marks[split.train][:, known_labels(dataset, split)], matrix[split.test])


def _inner_splits(dataset: Dataset, split: Split) -> list[Split]:
    if len(split.train) < _FEWEST_TO_TUNE:
        return []
    inner = [fold for fold in dataset.folds(split.pool, _INNER_FOLDS) if len(fold.train)]
    return inner[: np.searchsorted(np.cumsum([len(fold.test) for fold in inner]), _ENOUGH_TO_VALIDATE) + 1]


def _climb(
    dataset: Dataset, tasks: list[tuple[Split, Task]], model: Callable[[Task, float], np.ndarray], start: float
) -> float:
    """From the power of ten nearest `start`, step by tens for as long as the inner folds' micro-F1 rises."""

    @cache
    def quality(power: int) -> float:
        shared, total = 0, 1
        for inner, task in tasks:
            given, true = decide(dataset, inner, model(task, 10.0**power)).marks, dataset.marks[inner.test]
            shared, total = shared + given.multiply(true).nnz, total + given.nnz + true.nnz
        return 2 * shared / total

    first = best = round(np.log10(start))
    for step in (1, -1):
        while abs(best - first) < _MOST_STEPS and quality(best + step) > quality(best) + _LEAST_GAIN:
            best += step
        if best != first:
            break
    return 10.0**best


def _typical(values: np.ndarray) -> float:
    return float(np.median(values[values > 0])) if values.any() else 1.0
