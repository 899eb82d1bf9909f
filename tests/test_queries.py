import json
import re
from dataclasses import replace
from pathlib import Path

import neo4j
import pandas as pd
import pytest

import graphwords
from graphwords import Corpus, GraphwordsError
from graphwords.db.locks import BusyError
from graphwords.db.managed.launch import check_online
from graphwords.queries import catalogue
from tests.store.test_vectors import Words

TICKETS = Path(graphwords.__file__).parent / "demo" / "tickets.csv"


def parameters(query):
    return set(re.findall(r"\$(\w+)", query.body))


@pytest.mark.parametrize("query", catalogue(), ids=lambda query: query.name)
def test_the_header_documents_every_parameter(query):
    assert query.summary
    assert parameters(query) <= set(re.findall(r"\$(\w+)", " ".join(query.header)))


@pytest.fixture
def sent(monkeypatch):
    """Each statement that reaches the driver, with its latest parameters."""
    seen = {}
    for runner in (neo4j.Session, neo4j.Transaction, neo4j.ManagedTransaction):

        def recording(self, query, parameters=None, run=runner.run, **more):
            result = run(self, query, parameters, **more)
            seen[str(query)] = parameters
            return result

        monkeypatch.setattr(runner, "run", recording)
    return seen


def ask_everything(corpus):
    corpus.stats()
    corpus.excerpts(corpus.matching_ids("T-1001"))
    for chosen in ({}, {"where": "label=login"}, {"where": "product=camera"}, {"where": "has=login"}):
        for question in (corpus.terms, corpus.pairs, corpus.topics, corpus.documents):
            question(**chosen)
        for question in (corpus.term, corpus.neighbors, corpus.context, corpus.trend, corpus.search):
            question("login", **chosen)
        corpus.path("login", "password", **chosen)
        corpus.to_networkx(**chosen)
        if chosen:
            corpus.compare(**chosen)
            corpus.compare(**chosen, pairs=True)
    corpus.compare(across="week")
    corpus.duplicates()
    corpus.terms(document="T-1001")
    corpus.terms("degree", label="login")
    corpus.term("christmas")
    corpus.context("login", "loop")
    corpus.documents("match=login AND loop*")
    corpus.search("login pasword")
    corpus.similar("T-1001")
    with pytest.raises(GraphwordsError):
        corpus.context("电池")
    corpus.keywords(document="T-1001")
    corpus.to_networkx(topics=True)
    corpus.topics(rename=(1, "login woes"))
    corpus.topics(merge=[1, 3])
    corpus.topics(refit=True)
    corpus.codebook_add("login", "has=login")
    corpus.codebook_add("refunds", "has=refund")
    corpus.codebook(across="product")
    corpus.codebook_remove("login")
    corpus.dashboard()
    corpus.features(scheme="tw-icw-lw")


def change_everything(corpus, uri, folder):
    """`corpus` is reached over Bolt at `uri`, and `folder` is the same one as a managed store."""
    with corpus.changing(), Corpus(uri) as other, pytest.raises(BusyError):
        other.database.writer_lock(wait=False).__enter__()
    check_online(replace(folder.database.server.login(), database="missing"))  # It then asks what is wrong.
    corpus.load(pd.DataFrame({"id": ["new"], "subject": ["Login loop"], "body": ["I cannot log in."]}), append=True)
    corpus.delete(where="product=camera")
    corpus.to_networkx(topics=True)
    corpus.hide("login")
    corpus.drop()
    corpus.cypher("DROP CONSTRAINT graphwords_lock IF EXISTS", write=True)
    rows = pd.DataFrame({"text": ["cats chase mice", "dogs chased cats", "mice fear owls"], "label": list("aab")})
    corpus.load(rows, stem=True)
    corpus.load(pd.concat([rows, rows[:1].assign(text="owls chasing mice")]).assign(wave=1))
    first, second, third, *_ = corpus.documents()["id"]
    corpus.load(pd.DataFrame({"id": [first], "text": ["cats chase birds"], "label": ["b"]}), update=True)
    corpus.cypher("MATCH (d:Document {id: $id}) SET d.vector = 'mine'", id=second, write=True)
    for size in (8, 16):
        corpus.search("cats", encoder=Words(size))
    corpus.neighbors("cats", by="count", min_documents=1)
    corpus.rank(["document", "label", "collection"], ["degree", "pagerank", "closeness"], engine="gds")
    corpus.rank("collection", "closeness", forget=True)
    corpus.cypher("MATCH (d:Document {id: $id}) SET d.mine = 1 CREATE (:Note)-[:ON]->(d)", id=second, write=True)
    corpus.topics(meaning=False)
    corpus.rebuild(window=2, engine="local")
    folder.delete(third, purge=True)


@pytest.mark.restarts(last=True)
def test_the_product_sends_every_statement_and_every_example_gives_rows(server, server_uri, sent):
    with Corpus(server_uri) as corpus, Corpus(server.folder) as folder:
        corpus.load(TICKETS, text=["subject", "body"], label="queue")
        ask_everything(corpus)
        database = folder.database
        examples = [(query, json.loads(query.field("Example"))) for query in catalogue() if query.field("Example")]
        by_the_product = dict(sent)
        assert [query.name for query, example in examples if not database.read(query.text, **example)] == []
        sent.clear()
        change_everything(corpus, server_uri, folder)
        by_the_product |= sent
        # Browser sends the favourites, so here only their examples can.
        for_browser = [query for query, _ in examples if query.name.startswith(("dashboard/", "centrality/"))]
        unsent = [query.name for query in catalogue() if query.text not in by_the_product and query not in for_browser]
        assert not unsent, f"Remove these statements, or lead the tour past them: {', '.join(unsent)}"
        for query in catalogue():
            if "IN TRANSACTIONS" in query.text:
                # An eager plan holds every row in memory, which is what the batches are there to avoid.
                with database._session("WRITE") as session:
                    plan = session.run(f"EXPLAIN {query.text}", by_the_product[query.text]).consume().plan
                assert "Eager" not in str(plan), query.name
