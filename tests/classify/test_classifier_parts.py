from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.svm import LinearSVC

from graphwords import GraphClassifier
from graphwords.classify.folds import copies, spread
from graphwords.classify.fused.evidence import Evidence, gram_keys, gram_matrix
from graphwords.classify.fused.linear import Task
from graphwords.classify.fused.ratios import RatioSvm
from graphwords.classify.solver import BIAS_SQUARE, PADDING, solve
from graphwords.graph.groups import Groups


def random_rows(seed, shape=(150, 80)):
    random = np.random.default_rng(seed)
    return sparse.csr_matrix((random.random(shape) * (random.random(shape) < 0.1)).astype(np.float32)), random


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("labels", [1, 3, 8])
def test_the_solver_finds_linear_svcs_solution_for_each_label_of_a_block(labels, scaled):
    rows, random = random_rows(labels)
    positive = rows @ random.normal(size=(80, labels)) + random.normal(0, 0.3, (150, labels)) > 0.4
    costs, scales = random.uniform(0.5, 2, (150, labels)), random.uniform(-2, 2, (80, labels)).astype(np.float32)
    weights, biases = solve(rows, positive, costs, np.zeros(labels), 1e-4, scales if scaled else None)
    for label in range(labels):
        explicit = rows.toarray() * (scales[:, label] if scaled else 1)
        lengths = np.sqrt((explicit**2).sum(axis=1) + PADDING) if scaled else np.ones(150)
        explicit = explicit / lengths[:, None]
        peer = LinearSVC(tol=1e-9, max_iter=10**5, intercept_scaling=BIAS_SQUARE**0.5)
        expected = peer.fit(explicit, positive[:, label], costs[:, label]).decision_function(explicit)
        assert rows @ weights[:, label] / lengths + biases[label] == pytest.approx(expected, abs=0.01)


def test_sparse_ratios_equal_the_dense_formula():
    rows, random = random_rows(0)
    labels = random.integers(3, size=150)
    groups, order = Groups.by_label(np.arange(150), labels[:, None].tolist())
    evidence = Evidence(rows, rows, rows, None, None)
    model = RatioSvm.fit(evidence, Task(groups, range(3), 1.0, 1, np.ones(150), np.ones(80)))
    dense = rows.toarray()
    svm, bayes = model.scores(evidence)
    for output, label in enumerate(order):
        inside, outside = ((dense[side] > 0).sum(axis=0) + 0.25 for side in (labels == label, labels != label))
        products = dense * np.log(inside / inside.sum() / (outside / outside.sum()))
        assert bayes[:, output] == pytest.approx(products.sum(axis=1) / np.sqrt((dense**2).sum(axis=1) + 1), abs=0.01)
        explicit = products / np.sqrt((products**2).sum(axis=1, keepdims=True) + 1)
        weight = {True: np.sqrt(np.bincount(labels).max() / (labels == label).sum())}
        peer = LinearSVC(intercept_scaling=BIAS_SQUARE**0.5, class_weight=weight).fit(explicit, labels == label)
        assert np.abs(svm[:, output] - peer.decision_function(explicit)).mean() < 0.05


def test_terms_share_the_grams_that_they_have_in_common():
    terms = ["cart", "carts", "dog"]
    matrix = gram_matrix(terms, np.unique(gram_keys(terms, (1, 2, 3, 4))[1]))
    # c, a, r, t; " c", ca, ar, rt; " ca", car, art; " car", cart
    assert (matrix @ matrix.T).toarray().tolist() == [[16, 13, 0], [13, 20, 0], [0, 0, 12]]


def test_a_chinese_character_that_one_text_holds_speaks_for_its_label():
    model = GraphClassifier().fit(["电池坏了", "快递很慢", "屏幕碎了"], ["battery", "delivery", "screen"])
    assert model.predict(["电", "递", "幕"]).tolist() == ["battery", "delivery", "screen"]


@given(
    st.lists(st.tuples(st.sampled_from("abcdefghAB"), st.frozensets(st.integers(0, 4), max_size=3)), min_size=2),
    st.integers(2, 4),
)
def test_copies_share_a_fold_and_no_fold_is_empty(rows, folds):
    texts, label_sets = [text for text, _ in rows], [sorted(labels) for _, labels in rows]
    distinct = {text.lower() for text in texts}
    fold_of = spread(copies(texts), label_sets, folds).tolist()
    assert len(set(zip(map(str.lower, texts), fold_of, strict=True))) == len(distinct)
    assert set(fold_of) == set(range(min(folds, len(distinct))))


def test_folds_spread_every_label_and_follow_the_seed():
    label_sets = [("common",)] * 90 + [("common", "rare")] * 5 + [("other",)] * 5
    texts = list(map(str, range(100)))
    fold_of = spread(copies(texts), label_sets, 5, seed=1)
    held = Counter((fold, label) for fold, labels in zip(fold_of, label_sets, strict=True) for label in labels)
    assert held == {(fold, label): n for fold in range(5) for label, n in [("common", 19), ("rare", 1), ("other", 1)]}
    assert np.array_equal(fold_of, spread(copies(texts), label_sets, 5, seed=1))
    assert not np.array_equal(fold_of, spread(copies(texts), label_sets, 5, seed=2))
