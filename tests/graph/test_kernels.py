import numpy as np
import pytest

from graphwords.errors import InputError
from graphwords.graph.graphs import Graphs, score_graphs
from graphwords.graph.groups import Groups
from graphwords.graph.weights import centralities, stored_name
from graphwords.settings import Settings
from graphwords.text import Tokenizer
from tests.oracle import GRAPH_OPTIONS, centrality, graph_of, random_texts


def kernel_scores(texts, groups, name, **options):
    settings = Settings(**options)
    tokens = Tokenizer(settings).encode(texts)
    scores = score_graphs(tokens, groups, settings, stored_name(name, settings))
    pairs = list(zip(np.array(tokens.terms)[scores.terms], centralities(scores, name, positive=False), strict=True))
    return [dict(pairs[first:last]) for first, last in zip(scores.offsets, scores.offsets[1:], strict=False)]


@pytest.mark.parametrize("options", GRAPH_OPTIONS, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_centralities_equal_networkx_in_every_kind_of_graph(seed, options):
    texts = random_texts(seed)
    rows = np.arange(len(texts))
    sides = ["in_degree", "out_degree"] if options.get("directed") else []
    for groups in Groups.each(rows), Groups.by_label(rows, [{row % 3, row % 2} for row in rows])[0], Groups.union(rows):
        graphs = [
            graph_of([texts[row] for row in own], **options) for own in np.split(groups.members, groups.offsets[1:-1])
        ]
        for name in ["degree", "pagerank", "closeness", *sides]:
            expected = [pytest.approx(centrality(graph, name), abs=1e-6) for graph in graphs]
            assert kernel_scores(texts, groups, name, **options) == expected


@pytest.mark.parametrize("directed", [False, True])
def test_a_graph_of_many_search_batches_and_a_long_chain_equals_networkx(directed):
    words = [*np.random.default_rng(1).integers(0, 1100, 2500), *range(2000, 2100)]
    text = " ".join(map(str, words))
    for name in ("closeness", "pagerank"):
        expected = centrality(graph_of([text], window=2, directed=directed), name)
        found = kernel_scores([text], Groups.each(np.arange(1)), name, window=2, directed=directed)
        assert found == [pytest.approx(expected, rel=1e-5)]


def test_batches_and_threads_change_nothing():
    rng, settings = np.random.default_rng(2), Settings()
    texts = [" ".join(map(str, rng.zipf(1.3, 1000) % 5000)) for _ in range(700)]
    tokens, rows = Tokenizer(settings).encode(texts), np.arange(700)
    together = score_graphs(tokens, Groups.each(rows), settings, "pagerank", n_jobs=2)
    alone = score_graphs(tokens, Groups.each(rows[-1:]), settings, "pagerank", n_jobs=1)
    assert np.array_equal(together.values[together.offsets[-2] :], alone.values)
    collection = Graphs(tokens, Groups.union(rows), settings, n_jobs=2)
    counted, edges = collection.score("degree"), collection.edges()
    assert np.array_equal(counted, np.bincount(np.append(edges.sources, edges.targets)))
    ids = tokens.ids.reshape(700, -1)
    assert edges.counts.sum() == sum((ids[:, step:] != ids[:, :-step]).sum() for step in (1, 2))


def test_a_short_sentence_does_not_outrank_a_long_one_in_closeness():
    [scores] = kernel_scores(["a b c d e. x y."], Groups.each(np.arange(1)), "closeness", boundary="sentence")
    assert scores["x"] < scores["c"]


def test_work_that_would_seem_to_hang_is_refused_with_its_limit():
    texts = ["short", " ".join(map(str, range(200_000)))]
    with pytest.raises(InputError, match=r"Text 2 has 200,000 distinct terms.* 50,000"):
        kernel_scores(texts, Groups.each(np.arange(2)), "closeness")
    with pytest.raises(InputError, match="smaller --window"):
        kernel_scores(texts, Groups.each(np.arange(2)), "degree", window=10**6)
