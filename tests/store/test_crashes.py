"""GRAPHWORDS_CRASH_POINTS sets how many seeded points of each write are tried.

Above 2, it also tries that many stages of each kind of store swap.
"""

import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import psutil
import pytest

from graphwords import Corpus, GraphwordsError
from graphwords.db import Database
from graphwords.db.schema import create_schema, drop_schema
from graphwords.queries import cypher
from tests.conftest import empty
from tests.store.crash import ALL_WRITES, NEW, OLD, STAGES, SWAPS, WRITES, write
from tests.store.stored import assert_stores, frame

POINTS = int(os.environ.get("GRAPHWORDS_CRASH_POINTS", "2"))
ROWS = (
    "MATCH (d:Document) RETURN d.id AS id, d.text AS text, [(d)-[:HAS_LABEL]->(l) | l.name] AS labels, d.split AS split"
)
USUAL_STAGES = [
    ("import anew", "importing"),
    ("import anew", "half moved"),
    ("rewrite", "stopping"),
    ("rewrite", "started"),
]
MORE_STAGES = [(name, stage) for name in SWAPS for stage in random.Random(name).sample([*STAGES], len(STAGES))[:POINTS]]
READER = """
import select, sys
from graphwords import Corpus
while True:
    with Corpus(sys.argv[1]) as corpus:
        print(corpus.stats()["documents"].item(), flush=True)
    if select.select([sys.stdin], [], [], 0.05)[0]:
        break
"""


def prepare(corpus, name):
    empty(corpus.database)
    create_schema(corpus.database)  # so that a write always takes the same statements
    if ALL_WRITES[name][1]:
        corpus.load(frame(ALL_WRITES[name][1]))


def seeded_points(corpus, name, count):
    """One point in each of `count` equal stretches of a write."""
    prepare(corpus, name)
    statements, rng = write(corpus, name), random.Random(name)
    return sorted({int((stretch + rng.random()) * statements / count) for stretch in range(count)})


def assert_recovers(corpus, name):
    """What answers is whole, each document is as it was or as it was to be, and the same write finishes the job."""
    _, before, after, options = ALL_WRITES[name]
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
@pytest.mark.restarts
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


@contextmanager
def readers(corpus):
    """Count the documents over and over, on an open corpus and in a process that connects each time."""
    counts, done = set(), threading.Event()

    def read():
        while not done.wait(0.05):
            counts.add(corpus.stats()["documents"].item())

    command = [sys.executable, "-c", READER, corpus.database.server.folder]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other,
        ThreadPoolExecutor() as pool,
    ):
        counts.add(int(other.stdout.readline()))
        reading = pool.submit(read)
        try:
            yield counts
        finally:
            done.set()
        reading.result()
        counts.update(map(int, other.communicate()[0].split()))
        assert other.returncode == 0


@pytest.mark.parametrize(("name", "stage"), MORE_STAGES if POINTS > 2 else USUAL_STAGES)
@pytest.mark.restarts
def test_a_kill_during_a_store_swap_loses_nothing_and_readers_see_no_error(corpus, server, name, stage):
    _, before, after, _ = SWAPS[name]
    prepare(corpus, name)
    corpus.cypher("CREATE (:Mine)", write=True)
    command = [sys.executable, "-m", "tests.store.crash", server.folder, name, stage, str(signal.SIGKILL.value)]
    stored = before if stage in ("importing", "imported", "stopping") else after
    # Before a first load there is no corpus to read.
    with readers(corpus) if before else nullcontext(set()) as counts:
        killed = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
        assert killed.returncode == -signal.SIGKILL, killed.stderr
        if stored:
            assert_stores(corpus, stored)
    assert counts <= {len(before), len(stored)}
    assert len(corpus.cypher("MATCH (n:Mine) RETURN n")) == 1
    assert_recovers(corpus, name)


def test_a_first_load_goes_on_after_losing_a_deadlock(remote, database, monkeypatch):
    write, deadlocks = Database.write, []
    lock = "MATCH (n:Mine {number: $number}) SET n.locked = true"
    database.write("CREATE (:Mine {number: 0}), (:Mine {number: 1})")
    both_hold_one = threading.Barrier(2)

    def lock_both(first):
        with database.transaction() as transaction:
            transaction.run(lock, number=first)
            both_hold_one.wait()
            transaction.run(lock, number=1 - first)

    def deadlocking(self, statement, /, **params):
        if statement == cypher("write/labels") and not deadlocks:
            with ThreadPoolExecutor(2) as pool:
                deadlocks.extend(filter(None, [own.exception() for own in [pool.submit(lock_both, n) for n in (0, 1)]]))
            raise deadlocks[0]
        return write(self, statement, **params)

    monkeypatch.setattr(Database, "write", deadlocking)
    remote.load(frame(OLD))
    assert len(deadlocks) == 1
    assert_stores(remote, OLD)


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
    run(
        lambda corpus: assert_stores(corpus, OLD | {f"row-{number}": row for number, row in enumerate(NEW.values(), 1)})
    )
