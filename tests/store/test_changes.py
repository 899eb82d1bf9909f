import random

import pandas as pd
import pytest

from graphwords import GraphwordsError
from graphwords.loader import changes
from tests.oracle import GRAPH_OPTIONS
from tests.store.stored import DEFAULT_SCORES, assert_same, assert_stores, frame, random_rows, snapshot


def counts(result):
    return result.iloc[0].to_dict()


def texts(corpus):
    return dict(corpus.cypher("MATCH (d:Document) RETURN d.id, d.text").to_numpy())


@pytest.mark.parametrize(("seed", "options"), list(enumerate(GRAPH_OPTIONS)))
def test_any_sequence_of_changes_equals_one_clean_load(corpus, monkeypatch, seed, options):
    monkeypatch.setattr(changes, "_TRANSACTION_PAIRS", 300)
    rng, rows = random.Random(seed), random_rows(seed)
    corpus.load(frame(rows), **options)
    corpus.rank("label", "pagerank")
    for step in range(5):
        if step % 2:
            gone = rng.sample(sorted(rows), len(rows) // 2)
            assert counts(corpus.delete(gone)) == {"deleted": len(gone)}
            rows = {name: row for name, row in rows.items() if name not in gone}
        else:
            batch = random_rows(100 * seed + step + 50, 8, first=rng.randrange(14))
            kept = rng.choice(sorted(rows))
            batch[kept] = (rows[kept][0], ["y"], rng.choice([None, "test"]))
            corpus.load(frame(batch), engine=rng.choice(["auto", "gds", "local"]))
            rows |= batch
        assert_stores(corpus, rows, DEFAULT_SCORES | {"label": ["pagerank"]}, **options)
    corpus.delete(list(rows))
    assert snapshot(corpus.database) == {}


def test_stems_show_the_same_words_after_changes_as_after_a_clean_load(remote):
    rows = {
        "1": "batteries charge",
        "2": "battery charging battery",
        "3": "charged batteries batteries",
        "4": "charged",
    }
    table = pd.DataFrame(rows.items(), columns=["id", "text"])
    remote.load(table[:1], stem=True)
    remote.load(table[1:])
    remote.delete("3")
    changed = snapshot(remote.database)
    assert (changed["collection", "batteri", "word"], changed["collection", "charg", "word"]) == ("battery", "charge")
    remote.load(table.drop(2), stem=True, replace=True)
    assert_same(changed, snapshot(remote.database))


def test_a_known_id_replaces_its_document_and_columns(corpus):
    corpus.load(pd.DataFrame({"id": ["007", "8"], "text": ["old words", "same"], "region": ["north", None]}))
    corpus.cypher("MATCH (d:Document {id: '007'}) SET d.note = 'mine'", write=True)
    result = corpus.load(pd.DataFrame({"id": ["007", "8"], "text": ["new words", "same"]}))
    assert counts(result) == {"read": 2, "loaded": 1, "unchanged": 1, "skipped": 0}
    found = corpus.cypher("MATCH (d:Document {id: '007'}) RETURN d.text, d.region, d.note")
    assert found.iloc[0].tolist() == ["new words", None, "mine"]


def test_rows_without_ids_are_numbered_once_and_equal_answers_all_count(corpus):
    first = pd.DataFrame({"text": ["good", "good", "too slow"]})
    corpus.load(first)
    assert counts(corpus.load(first))["unchanged"] == 3
    corpus.delete(3)
    corpus.load(pd.DataFrame({"text": ["fine", "good", "new"]}))
    assert texts(corpus) == {"1": "good", "2": "good", "4": "fine", "5": "good", "6": "new"}
    mostly_stored = pd.DataFrame({"text": ["fine", "new", "other"]})
    with pytest.raises(GraphwordsError, match=r"--append.*--replace"):
        corpus.load(mostly_stored)
    assert [counts(corpus.load(mostly_stored, append=True))["loaded"] for _ in range(2)] == [3, 0]
    corpus.load(mostly_stored, replace=True)
    assert sorted(texts(corpus).values()) == ["fine", "new", "other"]


def test_hidden_words_hold_for_later_loads_and_rebuilds(remote):
    def hidden():
        return remote.cypher("MATCH (t:Term|LabelTerm {hidden: true}) RETURN t.text ORDER BY t.text")["t.text"].tolist()

    remote.load(pd.DataFrame({"text": ["the router is down, Regards"], "label": "x"}))
    remote.hide("REGARDS", "thanks")
    listed = remote.unhide("down")
    assert listed.to_numpy().tolist() == [["REGARDS", True], ["thanks", True], ["down", False]]
    remote.load(pd.DataFrame({"text": ["thanks"]}))
    assert hidden() == ["is", "is", "regards", "regards", "thanks", "the", "the"]
    remote.rebuild(stem=True)
    remote.unhide("thank")
    assert hidden() == ["is", "is", "regard", "regard", "the", "the"]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"text": ["a b"]}, {"window": 4}, "--window.*rebuild"),
        ({"text": ["a"], "id": ["x" * 9000]}, {}, "1,000 characters"),
        ({"text": ["a", " ".join(map(str, range(60_000)))]}, {"replace": True}, "50,000"),
        ({"text": ["a", "b"], "id": ["1", "1"]}, {}, "row 1 and row 2"),
        ({"text": pd.Series([], dtype=str)}, {"replace": True}, "no "),
    ],
)
def test_bad_input_changes_nothing(corpus, table, options, message):
    rows = random_rows(3, 5)
    corpus.load(frame(rows))
    with pytest.raises(GraphwordsError, match=message):
        corpus.load(pd.DataFrame(table), **options)
    assert_stores(corpus, rows)


def test_a_dry_run_counts_and_writes_nothing(corpus):
    rows = random_rows(4)
    corpus.load(frame(rows)[:4])
    assert counts(corpus.load(frame(rows), dry_run=True)) == {"read": 14, "loaded": 10, "unchanged": 4, "skipped": 0}
    assert len(texts(corpus)) == 4
