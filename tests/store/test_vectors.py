import logging
import zlib

import numpy as np
import pandas as pd
import pytest

from graphwords import Corpus, GraphwordsError, vectors
from graphwords.corpus.writing import keep_vectors
from graphwords.meaning import Encoder, EncoderUnavailableError, load_encoder
from tests.analytics.test_topics import tickets
from tests.store.test_topic_changes import LINKS, Themes, members, names, rows

TEXTS = {"a": "the battery drains fast", "b": "cold weather kills it SIGNED", "c": "refund my order", "d": "@someone"}


class Words:
    """Counts words in a few buckets, and remembers what it was asked."""

    def __init__(self, size=16, fails_on=None):
        self.size, self.fails_on, self.seen = size, fails_on, []

    def encode(self, texts):
        if self.fails_on in texts:
            raise KeyboardInterrupt
        self.seen += texts
        buckets = ([zlib.crc32(word.encode()) % self.size for word in text.split()] for text in texts)
        return [np.bincount(own, minlength=self.size) for own in buckets]


def frame(texts):
    return pd.DataFrame({"id": list(texts), "text": list(texts.values())})


@pytest.fixture
def model(monkeypatch):
    """The default model's stand-in, which the corpus can find again by its name."""
    words = Words()
    named = Encoder("words", words.encode)
    monkeypatch.setattr(vectors, "load_encoder", lambda name: named if name in (None, "words") else load_encoder(name))
    return words


@pytest.fixture
def corpus(server_uri):
    with Corpus(server_uri) as opened:
        yield opened


def assert_vectors(corpus, texts, size=16):
    ids, found = corpus.answer(vectors.read_vectors)
    assert ids == sorted(texts)
    wanted = load_encoder(Words(size)).encode([texts[name].replace("@someone", "") for name in ids])
    np.testing.assert_allclose(found, wanted, atol=1e-6)


def test_every_change_encodes_only_its_new_texts(corpus, model, caplog):
    corpus.load(frame(TEXTS))
    keep_vectors(corpus)
    assert_vectors(corpus, TEXTS)
    model.seen.clear()
    changed = {"a": "the battery drains slowly", "e": "a new text"}
    corpus.load(frame(TEXTS | changed).assign(label="x"))
    corpus.delete("c")
    texts = {name: text for name, text in (TEXTS | changed).items() if name != "c"}
    with caplog.at_level(logging.INFO, "graphwords"):
        corpus.rebuild(window=2, stem=True)
        corpus.load(frame(texts := texts | {"f": "one more"}), replace=True)
        corpus.rebuild(strip=["SIGNED"])
    assert sorted(model.seen) == sorted([*changed.values(), "one more", "cold weather kills it"])
    assert_vectors(corpus, texts | {"b": "cold weather kills it"})
    assert "your own" not in caplog.text
    corpus.load(frame({"z": "another corpus"}), replace=True)
    assert corpus.answer(vectors.read_vectors)[0] == []


def test_a_stopped_encoding_goes_on_and_is_forced_on_no_load(corpus, model, monkeypatch):
    monkeypatch.setattr(vectors, "_AT_ONCE", 1)
    corpus.load(frame(TEXTS))
    model.fails_on = corpus.cypher("MATCH (d:Document) RETURN d.text AS text ORDER BY d.digest DESC")["text"][0]
    model.fails_on = model.fails_on.replace("@someone", "")
    with pytest.raises(KeyboardInterrupt):
        keep_vectors(corpus)
    corpus.load(frame({"e": "a new text"}))
    assert len(model.seen) == len(corpus.answer(vectors.read_vectors)[0]) == 3
    model.fails_on = None
    keep_vectors(corpus)
    assert len(model.seen) == 5
    assert_vectors(corpus, TEXTS | {"e": "a new text"})


def test_a_load_succeeds_without_the_encoder_and_another_one_encodes_anew(corpus, caplog):
    corpus.load(frame(TEXTS))
    keep_vectors(corpus, Words())
    corpus.load(frame(more := {"e": "a new text"}))
    assert "1 document(s) have no vector yet" in caplog.text
    with pytest.raises(EncoderUnavailableError, match="Give it again"):
        keep_vectors(corpus)
    keep_vectors(corpus, again := Words())
    assert set(again.seen) & {*TEXTS.values(), *more.values()} == {"a new text"}
    with pytest.raises(GraphwordsError, match="must be a model"):
        keep_vectors(corpus, 7)
    assert_vectors(corpus, TEXTS | more)
    keep_vectors(corpus, Words(8))
    assert_vectors(corpus, TEXTS | more, 8)


def test_only_a_refit_replaces_the_vectors_under_stored_topics(corpus, model, monkeypatch):
    def state():
        return members(corpus), names(corpus), rows(corpus, LINKS), corpus.answer(vectors.read_vectors)[1].tolist()

    corpus.load(tickets())
    corpus.topics(encoder=Themes())
    before = state()
    with pytest.raises(GraphwordsError, match="stored topics rest on"):
        corpus.search("login", encoder="words")
    assert state() == before

    # A refit that stops once it has encoded leaves the old topics, which the next change fits to the new vectors.
    with monkeypatch.context() as patch:
        patch.setattr("graphwords.topics.changes.refit", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            corpus.topics(refit=True, encoder="words")
    corpus.load(frame({"new": tickets()["text"][0]}))
    placed, named, links, _ = state()
    assert (placed, named) == (before[0] | {"new": before[0]["T-0"]}, before[1])
    vector = dict(zip(*corpus.answer(vectors.read_vectors), strict=True))
    assert len({link[:2] for link in links}) == len(links) > len(placed)
    assert [score for *_, score in links] == pytest.approx([vector[a] @ vector[b] for a, b, _ in links], abs=1e-3)


def test_a_users_own_vector_is_kept_under_another_name(corpus, model):
    corpus.load(frame(TEXTS).assign(vector="mosquito"))
    corpus.cypher("MATCH (d:Document {id: 'a'}) SET d.vector = [1, 2]", write=True)
    corpus.rebuild(window=2)
    keep_vectors(corpus)
    assert_vectors(corpus, TEXTS)
    own = corpus.cypher("MATCH (d:Document {id: 'a'}) RETURN d.vector_ AS column, d.vector__ AS property")
    assert own.values.tolist() == [["mosquito", [1, 2]]]
