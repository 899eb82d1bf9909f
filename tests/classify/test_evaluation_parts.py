import runpy
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from graphwords.classify.evaluation import learners
from graphwords.classify.evaluation.experiment import BIGRAMS, MAJORITY, Candidate, ngram_counts
from graphwords.classify.evaluation.metrics import Outcome, compare
from graphwords.classify.evaluation.result import verdict
from graphwords.errors import InputError
from graphwords.settings import COLUMN_BREAK, Settings
from graphwords.text import Tokenizer


def paired(both, wins, losses, neither):
    cells = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [both, wins, losses, neither], axis=0).astype(bool)
    return cells[:, 0], cells[:, 1]


def random_task(seed, density):
    random = np.random.default_rng(seed)
    train, test = (sparse.random(rows, 200, density, "csr", random_state=random) for rows in (80, 25))
    return learners.Task(train, sparse.csr_matrix(np.eye(4, dtype=int)[np.arange(80) % 4]), test)


def test_paired_tests_by_hand_and_by_scipy():
    right, baseline = paired(70, 9, 1, 20)
    result = compare(right, baseline)
    assert result["difference"] == pytest.approx(0.08)
    assert result["p_value"] == pytest.approx(2 * 11 / 1024)
    assert result["t_test_p"] == pytest.approx(stats.ttest_rel(right * 1.0, baseline * 1.0).pvalue)
    assert result["rho"] == pytest.approx((70 * 20 - 9 * 1) / np.sqrt(79 * 21 * 71 * 29))


def test_equal_answers_differ_by_nothing():
    result = compare(*paired(5, 0, 0, 0))
    assert (result["difference"], result["p_value"], result["t_test_p"]) == (0, 1, 1)
    assert result["difference_low"] < 0 < result["difference_high"]


def test_the_interval_holds_the_true_difference_95_times_in_100():
    draws = np.random.default_rng(0).multinomial(150, [0.7, 0.1, 0.04, 0.16], 400)
    results = [compare(*paired(*cells)) for cells in draws]
    assert 0.92 < np.mean([own["difference_low"] <= 0.06 <= own["difference_high"] for own in results]) < 0.98


@pytest.mark.parametrize("seed", range(3))
def test_compacting_keeps_every_dot_product(seed):
    task = random_task(seed, 0.01)
    small = learners.compact(task)
    assert small.train.shape[1] < task.train.shape[1]
    np.testing.assert_allclose((small.train @ small.train.T).toarray(), (task.train @ task.train.T).toarray())
    np.testing.assert_allclose((small.test @ small.train.T).toarray(), (task.test @ task.train.T).toarray())


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_several_labels_a_row_get_the_scores_of_linear_svc(C):
    task = random_task(0, 0.05)
    marks = np.random.default_rng(0).random((80, 12)) < [0.03, 0.2, 0.5, 0.9] * 3
    marks[0] = True
    expected = [LinearSVC(C=C, tol=1e-8).fit(task.train, has).decision_function(task.test) for has in marks.T]
    np.testing.assert_allclose(learners.svm(task._replace(marks=sparse.csr_matrix(marks)), C).T, expected, atol=0.05)


def test_a_plot_without_matplotlib_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    with pytest.raises(InputError, match=r"\[plot\]"):
        runpy.run_path(find_spec("graphwords.classify.evaluation.plot").origin)


def test_nearest_neighbours_vote_by_cosine():
    task = random_task(0, 0.3)
    oracle = KNeighborsClassifier(30, metric="cosine", weights=lambda distances: 1 - distances)
    expected = oracle.fit(task.train, task.marks.indices).predict_proba(task.test)
    np.testing.assert_allclose(learners.nearest_neighbours(task) + 0.5, expected)


def test_rocchio_takes_the_cosine_to_each_labels_sum():
    rows = [[3.0, 0], [0, 4], [0, 9]], [[1, 0], [1, 0], [0, 1]], [[2.0, 0], [0, 0]]
    np.testing.assert_allclose(learners.rocchio(learners.Task(*map(sparse.csr_matrix, rows))) + 1, [[0.6, 0], [0, 0]])


def test_runs_of_terms_cross_neither_documents_nor_columns():
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(["aa", "bb", "cc"], size)) for size in random.integers(0, 9, 30)]
    tokenizer = Tokenizer(Settings())
    ours, theirs = ngram_counts(tokenizer.encode(texts), 3), CountVectorizer(ngram_range=(1, 3)).fit_transform(texts)
    np.testing.assert_array_equal((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray())
    assert ngram_counts(tokenizer.encode([f"a b{COLUMN_BREAK}c"]), 2).sum() == 4


@pytest.mark.parametrize(
    ("graphs", "plain", "start"),
    [
        ([158], 140, "The graph helped"),
        ([158] + [150] * 9, 140, "The graph made no clear difference"),
        ([170] + [150] * 9, 140, "The graph helped"),
        ([170], 169, "The graph beat the baseline, but not clearly every model without a graph"),
        ([140], 140, "The graph did not help"),
        ([], 140, "No graph was compared"),
    ],
)
def test_the_verdict_allows_for_the_number_of_tries(graphs, plain, start):
    true = sparse.csr_matrix(np.tile([1, 0], (200, 1)))
    rights = {MAJORITY: 100, BIGRAMS: 150, Candidate("tf", "nb"): plain}
    rights |= {Candidate("tw", "svm", window, "degree"): right for window, right in enumerate(graphs, 2)}
    outcomes = {row: Outcome(true, (np.arange(200) >= right) * 1, true, None) for row, right in rights.items()}
    assert verdict(outcomes, dict.fromkeys(outcomes, BIGRAMS)).startswith(start)
