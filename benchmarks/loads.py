"""Loads beside the usual MERGE recipe and Neo4j's own importer: python -m benchmarks.loads CORPORA."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import psutil

from benchmarks.timing import corpus_file, read_corpus, report, run_parts, seconds, with_fresh_words
from graphwords import Corpus
from graphwords.db import Database, ManagedServer
from graphwords.db.manifest import Manifest
from graphwords.db.schema import create_schema
from graphwords.loader import apply, offline, ranking
from graphwords.loader.documents import rows_of
from graphwords.loader.tables import CorpusTables
from graphwords.readers import ReadOptions, read_documents
from graphwords.settings import Settings
from graphwords.text import Tokenizer

WEBKB = [
    ("tf", "degree", 0.01, 91.91),
    ("tf-idf", "degree", 0.01, 89.89),
    ("tw", "degree", 10, 92.64),
    ("tw-icw", "degree", 1, 92.78),
    ("tw-icw-lw", "degree", 1, 92.92),
    ("tw-icw-lw", "closeness", 0.1, 93.57),
]
RELATIONSHIPS = "RETURN COUNT { ()-->() } AS total"
RECIPE = """
UNWIND $rows AS row
MERGE (d:Document {id: row.id}) SET d.text = row.text
MERGE (l:Label {name: row.label})
MERGE (d)-[:HAS_LABEL]->(l)
WITH row, d, l
CALL (row, d, l) {
  UNWIND row.terms AS term
  MERGE (t:Term {text: term[0]})
  SET t.count = coalesce(t.count, 0) + term[1], t.documents = coalesce(t.documents, 0) + 1
  MERGE (lt:LabelTerm {label: row.label, text: term[0]}) ON CREATE SET lt.count = 0, lt.documents = 0
  SET lt.count = lt.count + term[1], lt.documents = lt.documents + 1
  MERGE (dt:DocumentTerm {document: row.id, text: term[0]}) SET dt.count = term[1]
  MERGE (d)-[:CONTAINS]->(dt) MERGE (dt)-[:OF]->(t) MERGE (l)-[:CONTAINS]->(lt) MERGE (lt)-[:OF]->(t)
}
CALL (row) {
  UNWIND row.pairs AS pair
  MATCH (a:Term {text: pair[0]}), (b:Term {text: pair[1]})
  MATCH (la:LabelTerm {label: row.label, text: pair[0]}), (lb:LabelTerm {label: row.label, text: pair[1]})
  MATCH (da:DocumentTerm {document: row.id, text: pair[0]}), (db:DocumentTerm {document: row.id, text: pair[1]})
  MERGE (a)-[e:CO_OCCURS]->(b) ON CREATE SET e.count = 0, e.documents = 0
  MERGE (la)-[le:CO_OCCURS]->(lb) ON CREATE SET le.count = 0, le.documents = 0
  MERGE (da)-[de:CO_OCCURS]->(db)
  SET e.count = e.count + pair[2], e.documents = e.documents + 1, de.count = pair[2],
    le.count = le.count + pair[2], le.documents = le.documents + 1
}
"""


@contextmanager
def folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as directory:
        try:
            yield Path(directory, "benchmark.db")
        finally:
            ManagedServer(Path(directory, "benchmark.db")).stop()


def command(*arguments: object) -> tuple[float, float]:
    """The seconds that a command takes, and its own peak megabytes, without Java's."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "graphwords", *map(str, arguments), "-q"], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"graphwords {arguments[0]} failed.")
    return time.perf_counter() - start, peak / 1e6


def merge(database: Database, documents: list[dict]) -> None:
    create_schema(database)
    database.write("CREATE INDEX recipe IF NOT EXISTS FOR (n:DocumentTerm) ON (n.document, n.text)")
    database.write("CALL db.awaitIndexes()")
    tokenizer, rows = Tokenizer(Settings()), []
    for document in documents:
        words = tokenizer.terms(document["text"])
        near = ((word, other) for at, word in enumerate(words) for other in words[at + 1 : at + 3] if other != word)
        pairs = [[*pair, count] for pair, count in Counter(tuple(sorted(pair)) for pair in near).items()]
        rows.append(document | {"terms": list(map(list, Counter(words).items())), "pairs": pairs})
    for start in range(0, len(rows), 20):
        database.write(RECIPE, rows=rows[start : start + 20])


@cache
def over_bolt() -> tuple[list[float], list[float], int]:
    """The recipe's seconds and ours for 1,000 reviews, on a new server and again once Java is warm; and their size."""
    reviews = [{key: own[key] for key in ("id", "text", "label")} for own in read_corpus("amazon")[::8]]
    writers = (lambda corpus: merge(corpus.database, reviews)), (lambda corpus: corpus.load(pd.DataFrame(reviews)))
    times, sizes = ([], []), set()
    for write, own in zip(writers, times, strict=True):
        with folder() as db, Corpus(db) as corpus, patch.object(apply, "OFFLINE_TOKENS", 10**9):
            ManagedServer(db).start()
            for _ in range(2):
                corpus.cypher("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", write=True)
                own.append(seconds(partial(write, corpus)))
                sizes.add(corpus.cypher(RELATIONSHIPS)["total"].item())
    [size] = sizes  # both built the same graph
    return *times, size


def bolt() -> None:
    for server, *times in zip(("new", "warm"), *over_bolt()[:2], strict=True):
        report(f"1,000 reviews over Bolt, {server} server: MERGE recipe / ours", *times, "s", least=4)


def first_load() -> None:
    source, (recipe, _, merged) = corpus_file("20ng"), over_bolt()
    with folder() as db, Corpus(db) as corpus:
        load = command("load", source, "--no-split", "--db", db)[0] + command("terms", "--db", db)[0]
        rate = corpus.cypher(RELATIONSHIPS)["total"].item() / load
        report(
            "20ng, thousand relationships a second: ours / MERGE recipe",
            rate / 1e3,
            merged / recipe[0] / 1e3,
            "",
            least=25,
        )
        added = pd.DataFrame(read_corpus("20ng")[::188][:100]).drop(columns="split")
        added = added.assign(id="new" + added["id"], text=with_fresh_words(list(added["text"]), 2)[100:])
        ranked, rank = [], ranking.bring_up_to_date
        with patch.object(ranking, "bring_up_to_date", lambda *given: ranked.append(seconds(lambda: rank(*given)))):
            adding = seconds(lambda: corpus.load(added))
        report("adding 100 documents / that load", adding, load, "s", most=0.5)
        report("the same, apart from the collection's PageRank", adding - sum(ranked), load, "s", most=0.25)
        corpus.stop()
        table, server = read_documents(source, ReadOptions()), ManagedServer(db)
        documents = [row.document(row.id) for row in rows_of(table, no_split=True)]
        with server.scratch() as files, server.scratch() as store:
            written = offline.write_files(files, CorpusTables(documents, Manifest(Settings()), scored=True), {}, [], [])
            alone = seconds(lambda: server.import_store(store, *written.tables, written.whole_bytes))
        report("20ng, command to first answer / the importer alone", load, alone, "s", most=2.5)


def scale() -> None:
    reviews, results = read_corpus("amazon"), []
    for copies in (1, 10):
        with folder() as db:
            texts = with_fresh_words([review["text"] for review in reviews], copies)
            rows = (
                {"text": text, "label": review["label"]} for text, review in zip(texts, reviews * copies, strict=True)
            )
            db.with_suffix(".jsonl").write_text("\n".join(map(json.dumps, rows)))
            results.append(command("load", db.with_suffix(".jsonl"), "--db", db))
    report("ten times amazon, with fresh words / amazon", results[1][0], results[0][0], "s", most=12)
    report("its Python process's peak memory / 2 GB", results[1][1], 2000, "MB", most=1)


def small_heap() -> None:
    with folder() as db, patch.dict(os.environ, GRAPHWORDS_HEAP="512m"):
        server = ManagedServer(db)
        server.start()
        os.environ["NEO4J_PASSWORD"] = server.password
        with Corpus(server.status()["bolt"]) as corpus:
            corpus.cypher("CREATE (:Mine)-[:CONTAINS]->(:Mine)", write=True)
            loading, size = (
                seconds(lambda: corpus.load(corpus_file("r8"))),
                corpus.cypher(RELATIONSHIPS)["total"].item(),
            )
            dropping = seconds(corpus.drop)
            print(f"r8 over Bolt on a 512 MB heap, {size:,} relationships: load {loading:.0f} s, drop {dropping:.0f} s")
            report("relationships left / the user's own", corpus.cypher(RELATIONSHIPS)["total"].item(), 1, "", least=1)


def webkb() -> None:
    """Skianis et al.'s own split, ranked in Cypher and GDS, and classified from the pulled weights."""
    with folder() as db, Corpus(db) as corpus:
        loading = seconds(
            lambda: corpus.load(corpus_file("webkb"), window=2, keep_case=True, token_pattern=r"\S+", engine="gds")
        )
        print(f"webkb with --engine gds, {loading:.0f} s:", corpus.stats().iloc[0].to_dict())
        for scheme, centrality, cost, published in WEBKB:
            scores = corpus.evaluate(scheme=scheme, centrality=centrality, C=cost, icw_top="sum", norm="none")
            report(
                f"{scheme}, {centrality}: accuracy / the paper's",
                100 * scores["accuracy"].iloc[-1],
                published,
                "%",
                least=0.999,
            )


if __name__ == "__main__":
    run_parts(bolt, first_load, scale, small_heap, webkb)
