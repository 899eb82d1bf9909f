import datetime
import json
from pathlib import Path

import pandas as pd
import pytest

from graphwords import GraphwordsError
from graphwords.db import ManagedServer
from graphwords.db.manifest import FORMAT
from graphwords.loader import apply
from tests.store.stored import USERS_DATA, USERS_VIEW, assert_same, assert_stores, frame, random_rows, snapshot


@pytest.mark.restarts
def test_the_importer_writes_the_graph_that_bolt_writes(corpus, monkeypatch):
    table = frame(random_rows(1) | {"odd": ('The "batteries"\r\n<b>\\"\0 \r battery\\', ["a,b;c", "`'"], "test")})
    table = table.assign(day=datetime.date(2026, 1, 2), score=1.5, tags=[["p", "q"]] * 15, **{"a:b": "007"})
    moments = [datetime.datetime(1600 + n, 1, 2, n % 3, 0, 0, n % 3 * 7) for n in range(15)]
    notes = ["007", 'a,"b"\\', None, "two\nlines", "é" * 2000] * 3
    table = table.assign(date=moments, note=notes, big=2**62 + 1, tiny=1e-300 / 3, paid=[True, False, True] * 5)
    options = {"stem": True, "directed": True, "edge_weight": "count"}
    corpus.load(table, **options)
    over_bolt, pid = snapshot(corpus.database), corpus.database.server.status()["pid"]
    monkeypatch.setattr(apply, "OFFLINE_TOKENS", 0)
    corpus.load(table, replace=True, engine="gds", **options)
    assert corpus.database.server.status()["pid"] != pid
    assert_same(snapshot(corpus.database), over_bolt)
    assert corpus.load(table)["unchanged"].item() == 15


def test_a_write_by_someone_else_during_an_import_calls_it_off(corpus, monkeypatch):
    rows = random_rows(5)
    corpus.load(frame(rows))
    monkeypatch.setattr(ManagedServer, "import_store", lambda *_: corpus.cypher("CREATE (:Late)", write=True))
    with pytest.raises(GraphwordsError, match="during the import"):
        corpus.rebuild(window=2)
    assert len(corpus.cypher("MATCH (n:Late) RETURN n")) == 1
    assert_stores(corpus, rows)


def test_rebuild_replace_and_drop_over_bolt_keep_what_the_user_added(remote):
    rows = random_rows(3) | {"d0": ("w1 w2", [], None)}
    remote.load(frame(rows))
    remote.rebuild(window=2, directed=True)
    assert_stores(remote, rows, window=2, directed=True)
    remote.cypher(USERS_DATA, write=True)
    before = remote.cypher(USERS_VIEW)
    remote.rebuild(window=4)
    remote.load(frame(random_rows(4) | {"d0": ("w1 w2 w3", [], None)}), replace=True)
    assert len(before) == 1
    assert remote.cypher(USERS_VIEW).equals(before)
    with pytest.raises(GraphwordsError, match="managed folder"):
        remote.delete("d0", purge=True)
    assert remote.drop()["deleted"].item() == 14
    assert remote.cypher("RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS ties").iloc[0].tolist() == [2, 1]


@pytest.mark.parametrize("label", ["Document", "Term", "Corpus"])
def test_a_database_that_uses_our_labels_is_refused(remote, label):
    remote.cypher(f"CREATE (:{label} {{theirs: 1}})", write=True)
    for command in (lambda: remote.load(pd.DataFrame({"text": ["a"]}), replace=True), remote.drop, remote.stats):
        with pytest.raises(GraphwordsError, match=f"{label} nodes"):
            command()
    assert remote.cypher("MATCH (n) RETURN properties(n) AS n")["n"].tolist() == [{"theirs": 1}]


def test_a_corpus_of_format_1_opens_and_a_newer_one_is_refused(corpus):
    stored = json.loads((Path(__file__).parent / "format_1.json").read_text())
    nodes = corpus.cypher(
        "UNWIND $nodes AS node CREATE (n:$(node.label)) SET n = node.properties RETURN elementId(n) AS n",
        stored,
        write=True,
    )["n"].tolist()
    corpus.cypher(
        "UNWIND $relationships AS r MATCH (a), (b) WHERE elementId(a) = $at[r.source] AND elementId(b) = $at[r.target] "
        "CREATE (a)-[e:$(r.type)]->(b) SET e = r.properties",
        stored | {"at": nodes},
        write=True,
    )
    rows = {"1": ("w1 w2 w3", ["x"], None), "2": ("w2 w4", ["x", "y"], "test")}
    assert_stores(corpus, rows, window=2)
    rows["3"] = ("w3 w2 w4", ["y"], None)
    assert corpus.load(frame(rows))["unchanged"].item() == 2
    assert_stores(corpus, rows, window=2)
    assert corpus.cypher("MATCH (c:Corpus) RETURN c.format AS format")["format"].item() == FORMAT
    corpus.cypher("MATCH (c:Corpus) SET c.format = 99", write=True)
    for command in (corpus.stats, corpus.drop, lambda: corpus.load(frame(rows), replace=True)):
        with pytest.raises(GraphwordsError, match="format 99"):
            command()
