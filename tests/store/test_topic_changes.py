"""Stored topics through loads, deletes, rebuilds, edits, refits and kills."""

import random

import numpy as np
import pandas as pd
import pytest

from graphwords import Corpus, GraphwordsError, vectors
from graphwords.meaning import EncoderUnavailableError
from graphwords.topics.identity import renumber
from graphwords.topics.record import KeptTopics, Topic
from tests.analytics.test_topics import THEMES, tickets
from tests.killing import killed_after

MONEY = ["refund", "invoice", "card", "bank", "charge", "receipt"]
LINKS = "MATCH (a)-[edge:SIMILAR {graphwords: true}]->(b) RETURN a.id, b.id, edge.score"


class Themes:
    """An encoder for which the words of a theme are alike."""

    def encode(self, texts):
        themes = [*THEMES.values(), MONEY]
        words = [word for theme in themes for word in theme]
        return [
            [*(len({*theme} & {*text.split()}) for theme in themes), *(word in text.split() for word in words), 0.1]
            for text in texts
        ]


def about(words, size, prefix):
    dice = random.Random(2)
    return pd.DataFrame(
        [(f"{prefix}{n}", " ".join(dice.sample(words, 4))) for n in range(size)], columns=["id", "text"]
    )


def rows(corpus, query):
    return sorted(corpus.cypher(query).itertuples(index=False, name=None))


def members(corpus):
    return dict(rows(corpus, "MATCH (d:Document) RETURN d.id, coalesce(d.topic, 0)"))


def names(corpus):
    return dict(rows(corpus, "MATCH (t:Topic:GraphwordsTopic) RETURN t.number, t.name"))


@pytest.fixture
def corpus(server_uri):
    with Corpus(server_uri) as opened:
        opened.load(tickets())
        opened.topics(meaning=False)
        yield opened


def test_no_change_moves_another_document_or_a_name(corpus):
    corpus.topics(rename=(3, "Late, again"))
    before, named = members(corpus), names(corpus)
    corpus.delete([f"T-{row}" for row in range(20)])
    corpus.load(pd.concat([about(THEMES["post"], 2, "P"), about(MONEY, 1, "M")]))
    corpus.load(pd.DataFrame({"id": ["T-20"], "text": ["login loop password reset"]}), update=True)
    expected = {name: topic for name, topic in before.items() if int(name[2:]) >= 20}
    expected |= {"P0": 3, "P1": 3, "M0": 0, "T-20": 2}
    assert (members(corpus), names(corpus)) == (expected, named)
    corpus.rebuild(stem=True, window=2)
    corpus.load(about(THEMES["access"], 1, "A"))
    assert (members(corpus), names(corpus)) == (expected | {"A0": 2}, named)
    assert len(corpus.documents("topic=late, again")) == 20
    assert set(corpus.topics(where="topic=3")["terms"][0]) == set(THEMES["post"])
    corpus.load(about(MONEY, 5, "M"), replace=True)
    assert (set(members(corpus).values()), names(corpus)) == ({0}, {})


def test_a_refit_is_advised_and_keeps_the_numbers_and_names_that_it_finds_again(corpus):
    corpus.topics(rename={2: "locked out"})
    named = names(corpus)
    assert "--refit" in " ".join(corpus.load(about(MONEY, 40, "M")).attrs["notes"])
    corpus.delete(where="label=power")
    table = corpus.topics(refit=True, meaning=False)
    assert table[["topic", "documents"]].to_numpy().tolist() == [[4, 40], [2, 24], [3, 18]]
    assert table["name"].tolist()[1:] == [named[2], named[3]]
    assert "fit none" not in " ".join(table.attrs["notes"])
    within = corpus.topics(refit=True, meaning=False, where="label!=access")
    assert (within["topic"].tolist(), members(corpus)["T-30"]) == ([4, 3], 0)
    assert corpus.topics(refit=True, meaning=False)["name"].equals(table["name"])
    assert len(corpus.topics(refit=True, meaning=False, number=2)) == 2


def test_topics_found_within_a_selection_take_only_its_later_documents(corpus):
    words = next(iter(THEMES.values()))
    corpus.load(about(words, 30, "old").assign(shop="a"), about(MONEY, 30, "money").assign(shop="a"))
    corpus.topics(refit=True, meaning=False, where="shop=a")
    corpus.load(about(words, 2, "in").assign(shop="a"), about(words, 2, "out").assign(shop="b"))
    found = members(corpus)
    assert [found[name] for name in ("in0", "out0")] == [found["old0"], 0]
    assert found["old0"] > 0


def test_a_document_is_placed_though_a_topic_has_lost_all_of_its_own(corpus):
    corpus.delete(where="topic=1")
    corpus.cypher("MATCH (t:Topic {number: 1}) SET t.description = '[]'", write=True)  # as a purge leaves it
    assert corpus.load(about(MONEY, 1, "new"))["added"].item() == 1


def test_topics_are_merged_and_split_and_bad_edits_change_nothing(corpus):
    corpus.topics(rename=(3, "mine"))
    before, named = members(corpus), names(corpus)
    bad = [{"rename": (1, name)} for name in ("MINE", " ", "7", "(none)", "x" * 201)]
    bad += [{"merge": "1,9"}, {"split": 9}, {"merge": "1,2", "across": "nothing"}, {"refit": True, "since": "2030"}]
    for options in bad:
        with pytest.raises(GraphwordsError):
            corpus.topics(**options)
    assert (members(corpus), names(corpus)) == (before, named)
    table = corpus.topics(merge="2,mine")
    assert table[["topic", "name", "documents"]].to_numpy().tolist() == [[2, "mine", 42], [1, named[1], 30]]
    with pytest.raises(GraphwordsError, match="merged into topic 2"):
        corpus.terms(where="topic=3")
    corpus.load(about(THEMES["post"], 1, "P"))
    assert members(corpus)["P0"] == 2
    corpus.topics(split=2)
    assert members(corpus) == {name: 4 if topic == 3 else topic for name, topic in before.items()} | {"P0": 4}
    assert names(corpus)[2] == "mine"


def test_test_documents_shape_no_split_and_a_list_says_how_many_it_holds(corpus):
    corpus.topics(merge="2,3")
    access = pd.concat([about(THEMES["access"], 2, "A"), about(THEMES["post"], 40, "P")])
    corpus.load(access.assign(split="test"))
    assert corpus.topics()["documents"].tolist() == [42, 30]
    listed = corpus.documents("topic=2")
    assert len(listed) == 84
    assert "42 are in the test split. Topics, codes and terms count the other 42" in " ".join(listed.attrs["notes"])
    assert len(corpus.documents(["topic=2", "split!=test"])) == 42
    corpus.topics(split=2)
    assert [members(corpus)[name] for name in ("T-30", "A0", "T-60", "P0")] == [2, 2, 4, 4]


def test_a_killed_refit_is_done_wholly_or_not_at_all(corpus):
    outcomes, before = set(), (members(corpus), names(corpus))
    for point in (1, 3, 5, 6, 7, 8, 9, 12):
        with killed_after(point):
            corpus.topics(refit=True, meaning=False, where="label!=power")
        outcomes.add(size := len(corpus.topics()))
        gone = {3: 0, 2: 1}[size]
        assert members(corpus) == {name: topic * (topic != gone) for name, topic in before[0].items()}
        assert names(corpus) == {number: name for number, name in before[1].items() if number != gone}
        if gone:
            corpus.topics(refit=True, meaning=False)
    assert outcomes == {2, 3}


def test_without_the_model_topics_come_from_words_and_say_so(server_uri, monkeypatch):
    def unavailable(encoder):
        raise EncoderUnavailableError("No model.")

    monkeypatch.setattr(vectors, "load_encoder", unavailable)
    with Corpus(server_uri) as corpus:
        corpus.load(tickets()[:1])
        assert corpus.topics().empty
        corpus.load(tickets())
        table = corpus.topics()
        assert table["documents"].tolist() == [30, 24, 18]
        assert "could not be had" in " ".join(table.attrs["notes"])
        with pytest.raises(EncoderUnavailableError):
            corpus.topics(refit=True, encoder="mistyped")


@pytest.mark.parametrize("seed", range(20))
def test_a_refit_never_gives_an_old_number_to_other_documents(seed):
    dice = np.random.default_rng(seed)
    before = dice.integers(0, 5, 200)
    found = np.where(dice.random(200) < seed / 20, dice.integers(0, 6, 200), dice.permutation(6)[before])
    kept = KeptTopics(topics=[Topic(number, str(number), [f"old{number}"]) for number in range(1, 5)], last_number=6)
    numbers = renumber(kept, before, found, {group: [f"new{group}"] for group in set(found.tolist()) - {0}})
    after = numbers[found]
    assert len(set(after)) == len(set(found))
    for number in set(after) - {0}:
        assert (
            number > 6 or (before[after == number] == number).mean() > 0.5 < (after[before == number] == number).mean()
        )
