"""The papers' four classifiers, each trained on one split and tuned on folds of that split's training rows.

Each gives every test row a score for each label; above 0 means that it applies.
"""

import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils import gen_batches
from sklearn.utils.extmath import row_norms

from graphwords.classify.evaluation.dataset import Dataset, Split
from graphwords.classify.solver import blocks, solve
from graphwords.threads import map_threads

MatrixOf = Callable[[Split], sparse.csr_matrix]
_INNER_FOLDS = 3
_FEWEST_TO_TUNE = 60  # training rows; with fewer, a search would follow noise
_ENOUGH_TO_VALIDATE = 1_500  # rows; further inner folds are skipped once this many are held out
_MOST_STEPS = 3
_LEAST_GAIN = 0.002  # smaller gains are noise, and would lead to large values of C, which are slow
_FINE, _ROUGH = 0.1, 0.4  # tolerances of our own solver
NEIGHBOURS = 30
_SIMILARITIES_AT_ONCE = 10_000_000


class Task(NamedTuple):
    """Training rows, their labels as a matrix of marks with no empty column, and the rows to score."""

    train: sparse.csr_matrix
    marks: sparse.csr_matrix
    test: sparse.csr_matrix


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
            C = _climb(dataset, tasks(compact), partial(svm, rough=True), start)
        return decide(dataset, split, svm(compact(task), C))._replace(C=C)
    if classifier == "nb":
        alpha = _climb(dataset, tasks(lambda same: same), naive_bayes, _typical(task.train.data))
        return decide(dataset, split, naive_bayes(task, alpha))
    return decide(dataset, split, (rocchio if classifier == "rocchio" else nearest_neighbours)(task))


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


def svm(task: Task, C: float, rough: bool = False) -> np.ndarray:
    """LinearSVC's problem, each label against the rest. A `rough` solution ranks values of C as an exact one does."""
    if task.marks.nnz > task.marks.shape[0] or task.marks.shape[1] == 1:
        return _svm_by_label(task, C, rough)
    model = LinearSVC(C=C, tol=0.1 if rough else 0.005, dual=True, random_state=0)
    with warnings.catch_warnings():
        # At the limit of 1,000 passes only the last digits of the weights still move.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        scores = model.fit(task.train, task.marks.indices).decision_function(task.test)
    return scores if scores.ndim == 2 else np.column_stack([-scores, scores])


def _svm_by_label(task: Task, C: float, rough: bool) -> np.ndarray:
    """For several labels a row. LinearSVC would copy the rows for each label; our solver shares them among threads."""
    train, test, marks = task.train.astype(np.float32), task.test.astype(np.float32), task.marks.tocsc()
    tolerance = _ROUGH if rough else _FINE

    def scores(block: slice) -> np.ndarray:
        positive = marks[:, block].toarray() > 0
        weights, bias = solve(train, positive, C, 2 * positive.mean(axis=0) - 1, tolerance, plain_bias=True)
        return np.where(positive.all(axis=0), 1, test @ weights + bias)

    return np.hstack(map_threads(scores, blocks(marks.shape[1])))


def compact(task: Task) -> Task:
    """The same SVM problem in fewer columns, which is quicker to solve.

    The columns that only one training row uses become one for that row, so every dot product stays as it was.
    """
    users = task.train.getnnz(axis=0)
    own, test_own = task.train[:, users == 1], task.test[:, users == 1]
    lengths = row_norms(own)
    along = test_own @ (sparse.diags(1 / np.where(lengths, lengths, 1)) @ own).T
    train = sparse.hstack([task.train[:, users > 1], sparse.diags(lengths)], format="csr")
    return Task(train, task.marks, sparse.hstack([task.test[:, users > 1], along], format="csr"))


def naive_bayes(task: Task, alpha: float) -> np.ndarray:
    """Multinomial. A row with several labels counts once for each."""
    rows, labels = task.marks.nonzero()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        return MultinomialNB(alpha=alpha).fit(task.train[rows], labels).predict_log_proba(task.test)


def rocchio(task: Task) -> np.ndarray:
    """The cosine to the sum of each label's rows, less 1."""
    return (normalize(task.test) @ normalize(task.marks.T @ task.train).T).toarray() - 1


def nearest_neighbours(task: Task) -> np.ndarray:
    """Each label's share of the nearest rows' vote, weighted by their cosines, less a half."""
    train, test = normalize(task.train).T.tocsr(), normalize(task.test)
    count, shares = min(NEIGHBOURS, train.shape[1]), []
    for batch in gen_batches(test.shape[0], max(1, _SIMILARITIES_AT_ONCE // train.shape[1])):
        cosines = (test[batch] @ train).toarray()
        nearest = np.argpartition(cosines, -count)[:, -count:]
        parts = np.take_along_axis(cosines, nearest, 1).ravel(), nearest.ravel(), np.arange(len(cosines) + 1) * count
        shares.append((normalize(sparse.csr_matrix(parts, cosines.shape), "l1") @ task.marks).toarray())
    return np.vstack(shares) - 0.5
