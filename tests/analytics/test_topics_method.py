"""The method of topics, with no database. Texts are made up, and a text's vector is the sum of its words'."""

import json
import random
import zlib

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.stats import chi2_contingency

from graphwords.meaning import neighbours as search
from graphwords.meaning import prose
from graphwords.meaning.neighbours import neighbours, unit
from graphwords.settings import Settings
from graphwords.text import Tokenizer
from graphwords.topics import finding
from graphwords.topics.associations import significant_pairs, strongest, term_topics
from graphwords.topics.centres import merged
from graphwords.topics.finding import assign_topics, describe_topics, find_topics, split_topic
from graphwords.topics.seeds import communities, settled

TOKENIZER, HIDDEN = Tokenizer(Settings()), Settings().function_words
SUBJECTS = [
    ["bag", "luggage", "suitcase", "carousel", "claim", "tag"],
    ["refund", "fee", "charge", "price", "voucher", "receipt"],
    ["seat", "legroom", "aisle", "window", "recline", "row"],
    ["website", "password", "login", "browser", "page", "link"],
]
both_ways = pytest.mark.parametrize("meaning", [True, False])


def written(sizes, seed=0):
    """Texts of four words of one subject, and each one's subject from 1."""
    chance, truth = random.Random(seed), np.repeat(np.arange(len(sizes)), sizes)
    return [" ".join(chance.sample(SUBJECTS[subject], 4)) for subject in truth], (truth + 1).tolist()


def given(texts, meaning, tokenizer=TOKENIZER):
    def vector(text):
        own = [np.random.default_rng(zlib.crc32(word.encode())).normal(size=256) for word in TOKENIZER.terms(text)]
        return sum(own, np.zeros(256))

    vectors = unit(np.array(list(map(vector, prose(tokenizer, texts))), np.float32).reshape(-1, 256))
    return texts, tokenizer, HIDDEN, vectors if meaning else None


def descriptions(found):
    return {number: json.loads(json.dumps(topic.description)) for number, topic in found.topics.items()}


def planted(sizes, words=8, seed=0):
    """Each document holds about two thirds of its own topic's words."""
    truth = np.repeat(np.arange(len(sizes)), sizes)
    own = truth[:, None] == np.repeat(np.arange(len(sizes)), words)
    return sparse.csr_array((np.random.default_rng(seed).random(own.shape) < 0.7 * own).astype(np.int32)), truth


def parts_of(graph, resolution=1.0):
    found = communities(nx.to_scipy_sparse_array(graph, sorted(graph)), resolution)
    return [{node for node in graph if found[node] == number} for number in set(found)]


@pytest.mark.parametrize("seed", range(8))
def test_communities_are_connected_and_as_modular_as_louvains(seed):
    graph = nx.random_partition_graph([10, 15, 20, 25, 1], 0.3, 0.03, seed=seed)
    for edge, weight in zip(graph.edges, np.random.default_rng(seed).random(graph.size()), strict=True):
        graph.edges[edge]["weight"] = 0.1 + weight
    parts, louvain = parts_of(graph), nx.community.louvain_communities(graph, seed=seed)
    assert all(nx.is_connected(graph.subgraph(part)) for part in parts)
    assert nx.community.modularity(graph, parts) >= nx.community.modularity(graph, louvain) - 0.005


def test_the_karate_club_gets_its_known_best_modularity():
    graph = nx.Graph(nx.karate_club_graph().edges)
    assert nx.community.modularity(graph, parts_of(graph)) == pytest.approx(0.4198, abs=1e-4)
    assert len(parts_of(graph, 0.3)) < 4 < len(parts_of(graph, 3))


def test_pair_statistics_equal_scipys():
    matrix, _ = planted([15, 20, 25])
    dense, pairs = matrix.toarray(), significant_pairs(matrix, 3)
    expected = {}
    for a, b in zip(*np.triu_indices(dense.shape[1], 1), strict=True):
        table = np.bincount(2 * dense[:, a] + dense[:, b], minlength=4).reshape(2, 2)
        test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
        if table[1, 1] >= max(3, test.expected_freq[1, 1]) and test.statistic >= 6.63:
            expected[a, b] = table[1, 1], test.statistic, table[1, 1] / np.sqrt(table[1].sum() * table[:, 1].sum())
    assert list(zip(pairs.sources, pairs.targets, strict=True)) == list(expected)
    np.testing.assert_allclose(np.column_stack([pairs.documents, pairs.g2, pairs.scores]), list(expected.values()))


def test_an_edge_is_among_the_ten_strongest_of_one_end():
    pairs = significant_pairs(planted([40, 40, 40], words=20)[0], 3)
    ranked = sorted(zip(-pairs.scores, pairs.sources, pairs.targets, strict=True))
    expected = {ends for term in range(60) for ends in [edge[1:] for edge in ranked if term in edge[1:]][:10]}
    kept = strongest(pairs)
    assert set(zip(kept.sources, kept.targets, strict=True)) == expected
    assert len(expected) < len(ranked)


def test_long_documents_alone_tie_no_terms():
    chances = np.repeat([0.05, 0.6], [300, 60])[:, None]
    pairs = significant_pairs(sparse.csr_array((np.random.default_rng(0).random((360, 40)) < chances) * 1), 3)
    assert len(pairs.g2) > 700
    assert pairs.beyond_length.sum() < 10


@pytest.mark.parametrize("seed", range(5))
def test_misplaced_documents_move_to_the_group_that_uses_their_words(seed):
    matrix, truth = planted([60, 40, 30], seed=seed)
    start = np.where(np.arange(130) % 4, truth, (truth + 1) % 3) + 1
    assert settled(matrix, np.ones(130), start).tolist() == (truth + 1).tolist()


def test_a_documents_own_rare_words_neither_hold_it_nor_move_it():
    matrix, truth = planted([60, 40])
    rare = sparse.csr_array(np.repeat(np.eye(101)[:, [0, 100]], 20, axis=1))
    matrix = sparse.csr_array(sparse.hstack([sparse.vstack([matrix, np.zeros((1, 16))]), rare]))
    start = np.array([2, *truth[1:] + 1, 2])
    assert settled(matrix, np.ones(101), start).tolist() == [*truth + 1, 2]


def test_a_term_has_the_topic_that_holds_it_beyond_chance():
    matrix, truth = planted([30, 20])
    matrix = sparse.csr_array(sparse.hstack([matrix, np.ones((50, 1), np.int32)]))
    assert term_topics(matrix, truth + 1).tolist() == [1] * 8 + [2] * 8 + [0]


@both_ways
@pytest.mark.parametrize("sizes", [[17, 13, 10], [160, 120, 80, 40]])
def test_planted_topics_are_found_named_and_numbered_by_size(sizes, meaning):
    texts, truth = written(sizes)
    found = find_topics(*given(texts, meaning))
    assert found.documents.tolist() == truth
    for number, topic in found.topics.items():
        assert set(TOKENIZER.terms(topic.name)) <= set(topic.terms) == set(SUBJECTS[number - 1])


@both_ways
def test_a_document_that_fits_no_topic_has_none(meaning):
    strays = ["my cat is orange", "@united https://t.co/abc", "n/a", "", "what a sunset"]
    texts, truth = written([40, 30, 20])
    found = find_topics(*given(texts + strays, meaning))
    assert found.documents.tolist() == truth + [0] * 5
    assert (found.typical > 0).tolist() == [True] * 90 + [False] * 5


@both_ways
@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_documents_changes_nothing(meaning, seed):
    chance = random.Random(seed)
    texts = [f"{text} {chance.choice(chance.choice(SUBJECTS))}" for text in written([30] * 4, seed)[0]] * 2
    order = chance.sample(range(240), 240)
    found, shuffled = (find_topics(*given(own, meaning)) for own in (texts, [texts[row] for row in order]))
    assert shuffled.documents.tolist() == found.documents[order].tolist()
    assert shuffled.topics == found.topics


@both_ways
def test_a_new_document_joins_a_described_topic_or_none_whatever_comes_with_it(meaning):
    texts, truth = written([40, 30, 20])
    stored = descriptions(find_topics(*given(texts, meaning)))
    new = ["my luggage tag", "refund the fee", "password page", "seat row window aisle recline"]
    assert assign_topics(stored, *given(new + texts, meaning))[0].tolist() == [1, 2, 0, 3, *truth]
    assert [assign_topics(stored, *given([text], meaning))[0][0] for text in new] == [1, 2, 0, 3]


@both_ways
def test_merged_topics_take_the_documents_of_both_and_split_again(meaning):
    texts, truth = written([40, 30, 20])
    stored = descriptions(find_topics(*given(texts, meaning)))
    joined = {2: stored[2], 7: merged([stored[1], stored[3]])}
    assert assign_topics(joined, *given(texts, meaning))[0].tolist() == [7] * 40 + [2] * 30 + [7] * 20
    assert split_topic(*given(texts[70:] + texts[:40], meaning)).tolist() == [2] * 20 + [1] * 40
    topics, typical = describe_topics(np.array(truth) * 3, *given(texts, meaning))
    assert {number: set(topic.terms) for number, topic in topics.items()} == {
        3 * number: set(SUBJECTS[number - 1]) for number in (1, 2, 3)
    }
    assert typical.min() > 0


@both_ways
@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_wanted_number_of_topics_keeps_subjects_whole(meaning, number):
    texts, truth = written([40, 30, 20, 15])
    found = find_topics(*given(texts, meaning), number=number)
    assert list(found.topics) == list(range(1, number + 1))
    assert len(set(zip(truth, found.documents, strict=True))) == 4


@both_ways
def test_identical_answers_are_counted_and_named_as_written(meaning):
    found = find_topics(*given(["Price"] * 300 + ["late delivery"] * 20 + ["staff"] * 5 + ["n/a"] * 50, meaning))
    assert np.bincount(found.documents).tolist() == [50, 300, 20, 5]
    assert [topic.name for topic in found.topics.values()] == ["Price", "late delivery", "staff"]


@both_ways
def test_praise_and_complaint_are_apart(meaning):
    praise = ["good app", "nice app", "very good app", "love this app", "good nice app", "best app"] * 20
    complaints = ["worst app", "bad app", "not good app", "very bad app"] * 4
    found = find_topics(*given(praise + complaints + written([30, 30])[0], meaning))
    assert found.documents[:120].all()
    assert set(found.documents[:120]).isdisjoint(found.documents[120:136])
    assert assign_topics(descriptions(found), *given(["not a nice app"], meaning))[0][0] not in found.documents[:120]


@both_ways
@pytest.mark.parametrize(
    "added",
    ["@united https://t.co/abc", "This message is confidential and meant only for the named recipient, so delete it"],
)
def test_handles_links_and_boilerplate_form_no_topic(meaning, added):
    texts, truth = written([80, 60, 40])
    texts = [f"{text}. {added}" if row % 3 == 0 else text for row, text in enumerate(texts)]
    found = find_topics(*given(texts, meaning))
    assert found.documents.tolist() == truth
    assert [set(topic.terms) for topic in found.topics.values()] == list(map(set, SUBJECTS[:3]))
    assert assign_topics(descriptions(found), *given([f"refund fee price. {added}"], meaning))[0].tolist() == [2]


def test_a_stock_complaint_is_no_boilerplate():
    stock = [f"my parcel arrived two weeks late and the box was crushed, order {word}" for word in SUBJECTS[3]]
    texts = written([40, 30])[0] + [f"{text} today" for text in stock]
    assert "parcel" in find_topics(*given(texts, False)).topics[3].terms


def test_with_stemming_a_topic_shows_real_words():
    found = find_topics(*given(written([40, 30])[0], False, Tokenizer(Settings(stem=True))))
    assert dict(zip(found.topics[1].terms, found.topics[1].words, strict=True))["luggag"] == "luggage"


@both_ways
def test_topics_learnt_from_a_sample_take_all_the_documents(meaning, monkeypatch):
    monkeypatch.setattr(finding, "_MOST_LEARNT", 60)
    texts, truth = written([160, 120, 80])
    found = find_topics(*given(texts, meaning))
    assert found.documents.tolist() == truth
    assert len(set(found.similar.sources)) == 360 * meaning


@both_ways
@pytest.mark.parametrize("texts", [[], [""], ["the", "of", "@a"] * 3, ["lost bag", "cold tea"]])
def test_too_little_text_gives_no_topics(texts, meaning):
    found = find_topics(*given(texts, meaning))
    assert (found.documents.tolist(), found.topics) == ([0] * len(texts), {})


@pytest.mark.parametrize("copies", [["seat"], ["seat", "lost bag", "cold tea"]])
def test_every_copy_of_a_text_is_linked_to_the_first(copies):
    links = find_topics(*given(copies * 3, True)).similar
    later = links.sources >= len(copies)
    assert links.targets[later].tolist() == list(range(len(copies))) * 2


def clustered(count, seed):
    centres, chance = np.random.default_rng(0).normal(size=(30, 32)), np.random.default_rng(seed)
    return unit(centres[chance.integers(30, size=count)] + chance.normal(size=(count, 32))).astype(np.float32)


@pytest.mark.parametrize("are_new", [False, True])
def test_neighbours_are_the_nearest_with_the_mean_taken_away(are_new):
    stored, new = clustered(200, 1), clustered(20, 2)
    asked, mean = new if are_new else stored, stored.sum(axis=0) / 201
    cosines = unit(asked - mean) @ unit(stored - mean).T - (0 if are_new else 9 * np.eye(200))
    links = neighbours(stored, new if are_new else None)
    assert links.targets.tolist() == np.argsort(-cosines)[:, :15].ravel().tolist()
    np.testing.assert_allclose(links.scores, (asked @ stored.T)[links.sources, links.targets], atol=1e-5)


def test_a_search_by_cells_finds_nearly_all_the_neighbours(monkeypatch):
    vectors = clustered(3000, 1)
    exact = set(zip(*neighbours(vectors)[:2], strict=True))
    monkeypatch.setattr(search, "_EXACT", 100)
    monkeypatch.setattr(search, "_CELL", 50)
    found = set(zip(*neighbours(vectors)[:2], strict=True))
    assert len(found) == len(exact)
    assert 0.9 < len(found & exact) / len(exact) < 1


@both_ways
def test_a_word_that_every_topic_uses_names_none(meaning):
    texts, _ = written([60, 60, 60, 60])
    texts = [f"paper. {text}" if row < 55 or row % 5 < 2 else text for row, text in enumerate(texts)]
    topics, _ = describe_topics(np.repeat([1, 2, 3, 4], 60), *given(texts, meaning))
    assert [set(topics[number].terms) for number in (1, 2, 3, 4)] == list(map(set, SUBJECTS))


def test_texts_that_are_alike_but_share_no_word_are_no_topic():
    texts, truth = written([60, 40])
    chatter = [f"{first}{second}x" for first in "bcdfgh" for second in "aeiou"]
    *others, vectors = given(texts + chatter, True)
    vectors[100:] = unit(vectors[100:] + vectors[-1])
    assert find_topics(*others, vectors).documents.tolist() == truth + [0] * 30


@both_ways
def test_a_merged_topic_that_is_described_anew_keeps_a_centre_for_each_part(meaning):
    texts, truth = written([200, 30, 10])
    topics, _ = describe_topics(np.array([0, 7, 2, 7])[truth], *given(texts, meaning))
    stored = {number: topic.description for number, topic in topics.items()}
    assert {number: len(centres) for number, centres in stored.items()} == {2: 1, 7: 2}
    assert assign_topics(stored, *given(["legroom aisle", "luggage tag"], meaning))[0].tolist() == [7, 7]
