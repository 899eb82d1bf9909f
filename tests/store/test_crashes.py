"""GRAPHWORDS_CRASH_POINTS sets how many seeded points of each write are tried."""

import os
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from graphwords import Corpus, GraphwordsError
from graphwords.db.schema import create_schema, drop_schema
from tests.conftest import empty
from tests.store.crash import NEW, OLD, WRITES, write
from tests.store.stored import assert_stores, frame

POINTS = int(os.environ.get("GRAPHWORDS_CRASH_POINTS", "2"))
ROWS = (
    "MATCH (d:Document) RETURN d.id AS id, d.text AS text, [(d)-[:HAS_LABEL]->(l) | l.name] AS labels, d.split AS split"
)


def prepare(corpus, name):
    empty(corpus.database)
    create_schema(corpus.database)  # so that a write always takes the same statements
    if WRITES[name][1]:
        corpus.load(frame(WRITES[name][1]))


def seeded_points(corpus, name, count):
    """One point in each of `count` equal stretches of a write."""
    prepare(corpus, name)
    statements, rng = write(corpus, name), random.Random(name)
    return sorted({int((stretch + rng.random()) * statements / count) for stretch in range(count)})


def assert_recovers(corpus, name):
    """What answers is whole, each document is as it was or as it was to be, and the same write finishes the job."""
    _, before, after, options = WRITES[name]
    try:
        window = corpus.answer(lambda view: view.settings.window)
    except GraphwordsError:
        assert not before
    else:
        rows = {row["id"]: (row["text"], row["labels"], row["split"]) for row in corpus.database.read(ROWS)}
        assert_stores(corpus, rows, window=window)
        texts = [{key: row[0] for key, row in own.items()} for own in (rows, before, after)]
        assert all(texts[0].get(key) in (texts[1].get(key), texts[2].get(key)) for key in before | after)
        assert name in ("update", "delete") or texts[0] in texts[1:]
    write(corpus, name)
    assert_stores(corpus, after, **options)


@pytest.mark.parametrize("name", WRITES)
def test_a_killed_or_interrupted_client_loses_nothing(remote, server_uri, name):
    for index, point in enumerate(seeded_points(remote, name, POINTS)):
        prepare(remote, name)
        sent = (signal.SIGKILL, signal.SIGINT)[(index + len(name)) % 2]
        command = [sys.executable, "-m", "tests.store.crash", server_uri, name, str(point), str(sent.value)]
        assert subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True).returncode == -sent
        assert_recovers(remote, name)


@pytest.mark.parametrize("name", ["load", "update", "delete", "rebuild"] if POINTS > 2 else ["update"])
def test_a_killed_server_loses_nothing(corpus, server, name):
    def kill_server():
        process = psutil.Process(server.status()["pid"])
        process.kill()
        process.wait()

    for point in seeded_points(corpus, name, max(POINTS // 8, 1)):
        prepare(corpus, name)
        with suppress(GraphwordsError):
            write(corpus, name, point, kill_server)
        assert_recovers(corpus, name)


def test_an_index_left_in_the_place_of_a_constraint_is_replaced(corpus):
    drop_schema(corpus.database)
    corpus.cypher("CREATE INDEX graphwords_term_text FOR (term:Term) ON (term.text)", write=True)
    corpus.load(frame(OLD))
    assert "graphwords_term_text" in corpus.cypher("SHOW CONSTRAINTS")["name"].tolist()


@pytest.mark.parametrize("place", ["folder", "uri"])
def test_two_writers_and_a_reader_at_once(server, server_uri, place):
    def run(job):
        with Corpus(server.folder if place == "folder" else server_uri) as corpus:
            return job(corpus)

    run(lambda corpus: corpus.load(frame(OLD)))
    without_ids = frame(NEW).drop(columns="id")
    jobs = [lambda corpus: corpus.load(without_ids)["loaded"].item()] * 2
    with ThreadPoolExecutor(3) as pool:
        loads = pool.map(run, jobs)
        seen = pool.submit(run, lambda corpus: {corpus.stats()["documents"].item() for _ in range(20)})
        assert sorted(loads) == [0, len(NEW)]
        assert seen.result() <= {len(OLD), len(OLD) + len(NEW)}
    run(lambda corpus: assert_stores(corpus, OLD | {str(number): row for number, row in enumerate(NEW.values(), 1)}))
