"""What a purge and a drop erase from a folder's files, and what they keep. Each restarts Neo4j, so they are shared."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from graphwords import Corpus, vectors
from tests.analytics.test_topics import THEMES, tickets
from tests.conftest import empty
from tests.store.stored import USERS_DATA, USERS_VIEW, files_holding
from tests.store.test_codebook import coded
from tests.store.test_topic_changes import LINKS, Themes, about, members, names, rows
from tests.text.samples import DISCLAIMER

pytestmark = pytest.mark.restarts

# Neo4j packs a short or plain string into bits, where a search of the files would not find it.
PURGED, DROPPED = "id(7741)!" * 8, "id(7742)!" * 8
LATER = [
    ("d0", "w1 w2", None),
    (PURGED, "My (secret!) number is zq8812 & (wrote) " * 9, "power"),
    (DROPPED, "(zq9923) wrote! " * 9, None),
]
USERS_CHANGES = [
    USERS_DATA,
    "CREATE CONSTRAINT customer IF NOT EXISTS FOR (c:Customer) REQUIRE c.name IS UNIQUE",
    "MATCH (d:Document)-->(n:DocumentTerm)-->(t:Term) WHERE d.id > 'id' SET d.mine = 1, n.mine = 1, t.mine = 1",
    "MATCH (t:GraphwordsTopic {number: 3}) SET t.owner = 'Kim'",
    "MATCH (d:Document {id: 'T-40'}) CREATE (d)-[:HAS_CODE]->(:Code {name: 'ws'})",
    "MATCH (:Document {id: 'd0'})-[edge:HAS_CODE]->() SET edge.checked = true",
]
OWN_LINK = "MATCH (a {id: 'T-40'}), (b {id: 'T-41'}) CREATE (a)-[:SIMILAR {score: 9}]->(b), (:Topic {number: 1})"


def traces(corpus, *texts):
    return [text for text in texts if files_holding(corpus.database.server.folder, text)]


def settings(corpus):
    return corpus.cypher("MATCH (c:Corpus) RETURN c.settings AS settings")["settings"].item()


@pytest.fixture(scope="module")
def corpus(server):
    with Corpus(server.folder) as opened:
        empty(opened.database)
        yield opened
        opened.cypher("DROP CONSTRAINT customer IF EXISTS", write=True)


@pytest.fixture(scope="module")
def before(corpus):
    """What a corpus with something of every kind held, before the documents labelled `power` were purged."""
    table = tickets()
    table.loc[table["label"] == "power", "text"] += f"\n\n{DISCLAIMER}"
    corpus.load(table, strip_repeated=True)
    corpus.cypher(OWN_LINK, write=True)
    assert corpus.topics(encoder=Themes())["documents"].tolist() == [30, 24, 18]
    corpus.topics(rename=(2, "battery woes"))
    corpus.load(pd.concat([about(THEMES["post"], 1, "P"), pd.DataFrame(LATER, columns=["id", "text", "label"])]))
    assert "wait for a topic" in " ".join(corpus.topics().attrs["notes"])
    corpus.topics(encoder=Themes())
    corpus.hide("zq8812", "wrote")
    corpus.codebook_add("ws", "has=w1")
    for statement in USERS_CHANGES:
        corpus.cypher(statement, write=True)
    held = SimpleNamespace(
        members=members(corpus),
        names=names(corpus),
        links=rows(corpus, LINKS),
        vectors=dict(zip(*corpus.answer(vectors.read_vectors), strict=True)),
        users=corpus.cypher(USERS_VIEW),
        settings=settings(corpus),
        traces=traces(corpus, "zq8812", PURGED),
    )
    assert corpus.delete(where="label=power", purge=True)["deleted"].item() == 31
    held.left = {name: topic for name, topic in held.members.items() if topic != 1 and name != PURGED}
    return held


def test_a_purge_leaves_no_trace_of_texts_ids_hidden_words_or_repeated_passages(corpus, before):
    assert before.traces == ["zq8812", PURGED]
    assert traces(corpus, "zq8812", PURGED) == []
    assert corpus.hide()["term"].tolist() == ["wrote"]
    assert "confidential" in before.settings
    assert "confidential" not in settings(corpus)


def test_a_purge_keeps_what_the_user_added(corpus, before):
    assert len(before.users) == 1
    assert corpus.cypher(USERS_VIEW).equals(before.users)
    assert "customer" in corpus.cypher("SHOW CONSTRAINTS")["name"].tolist()
    assert rows(corpus, "MATCH (a)-[:SIMILAR {score: 9}]->(b) RETURN a.id, b.id") == [("T-40", "T-41")]
    assert rows(corpus, "MATCH (t:Topic) RETURN t.number, coalesce(t.owner, '')") == [
        (1, ""), (1, ""), (2, ""), (3, "Kim")
    ]  # fmt: skip


def test_a_purge_keeps_topics_and_links_but_no_word_of_the_deleted(corpus, before):
    assert before.members["P0"] == 3
    assert any(source == "P0" for source, *_ in before.links)
    assert members(corpus) == before.left
    assert names(corpus) == {1: "#1", 2: "… woes", 3: before.names[3]}
    assert rows(corpus, LINKS) == [link for link in before.links if {*link[:2]} <= before.left.keys()]
    stored = str(corpus.cypher("MATCH (n:Topic|Corpus) RETURN properties(n)").to_numpy().tolist())
    assert [word for word in ("batter", "drain", "charger", "overnight", "socket") if word in stored] == []


def test_a_purge_carries_the_vectors_of_the_documents_that_stay(corpus, before):
    """The encoder was an object, so nothing could have encoded them again."""
    ids, found = corpus.answer(vectors.read_vectors)
    assert ids == sorted(before.left)
    np.testing.assert_array_equal(found, [before.vectors[name] for name in ids])


def test_a_purge_keeps_our_codes_and_the_users_own(corpus, before):
    assert coded(corpus) == {"ws": ["d0"]}
    assert rows(corpus, "MATCH (d)-[:HAS_CODE {checked: true}]->() RETURN d.id") == [("d0",)]
    assert rows(corpus, "MATCH (d)-[:HAS_CODE]->(:Code&!GraphwordsCode) RETURN d.id") == [("T-40",)]


def test_a_drop_after_it_leaves_only_the_users_own_nodes(corpus, before):
    assert traces(corpus, "zq9923", DROPPED) == ["zq9923", DROPPED]
    assert corpus.drop()["deleted"].item() == len(before.left)
    assert traces(corpus, "zq9923", DROPPED) == []
    left = corpus.cypher("MATCH (n) RETURN labels(n) AS labels")["labels"].map(sorted)
    assert sorted(left) == [[], ["Code"], ["Customer", "Odd `label"], ["Topic"]]


def test_a_purge_clears_what_a_drop_over_bolt_left(corpus, server_uri):
    with Corpus(server_uri) as remote:
        remote.load(pd.DataFrame({"text": ["My (secret!) number is zq5534 & " * 9]}))
        remote.drop()
    assert traces(corpus, "zq5534")
    assert corpus.delete(purge=True)["deleted"].item() == 0
    assert not traces(corpus, "zq5534")
    assert corpus.cypher("MATCH (n) RETURN n").empty
