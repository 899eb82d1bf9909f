"""The papers' four classifiers. Each gives every test row a score for each label; above 0 means that it applies."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils import gen_batches
from sklearn.utils.extmath import row_norms

NEIGHBOURS = 30
_SIMILARITIES_AT_ONCE = 10_000_000


class Task(NamedTuple):
    """Training rows, their labels as a matrix of marks with no empty column, and the rows to score."""

    train: sparse.csr_matrix
    marks: sparse.csr_matrix
    test: sparse.csr_matrix


def svm(task: Task, C: float, tol: float = 0.005) -> np.ndarray:
    """LinearSVC, each label against the rest."""
    model = LinearSVC(C=C, tol=tol, dual=True, random_state=0)
    with warnings.catch_warnings():
        # At the limit of 1,000 passes only the last digits of the weights still move.
        warnings.simplefilter("ignore", ConvergenceWarning)
        if task.marks.nnz == task.marks.shape[0] and task.marks.shape[1] > 1:
            warnings.filterwarnings("ignore", "The number of unique classes")
            scores = model.fit(task.train, task.marks.indices).decision_function(task.test)
            return scores if scores.ndim == 2 else np.column_stack([-scores, scores])
        columns = (column.toarray().ravel() for column in task.marks.T.tocsr())
        always = np.ones(task.test.shape[0])
        return np.column_stack(
            [always if has.all() else model.fit(task.train, has).decision_function(task.test) for has in columns]
        )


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
