"""The writes that the crash tests cut short. As a program: DB WRITE POINT SIGNAL sends itself the signal there.

POINT is the number of a statement, or a stage of a store swap, which sends the write through the offline importer.
"""

import itertools
import os
import signal
import sys
import threading

import psutil
import pytest

from graphwords import Corpus
from graphwords.db import Database, ManagedServer, Transaction
from graphwords.db.managed import folder, java
from graphwords.loader import apply, in_place
from tests.store.stored import frame, random_rows

OLD, NEW = random_rows(1, 10), random_rows(2, 8, first=6)
GONE = list(OLD)[1:8]
EDITED = {name: (f"{text} w1", *others) for name, (text, *others) in list(OLD.items())[2:]} | random_rows(
    3, 3, first=10
)
# Each write, the rows before it, and the rows and options after it.
WRITES = {
    "load": (lambda corpus: corpus.load(frame(OLD), engine="gds"), {}, OLD, {}),
    "update": (lambda corpus: corpus.load(frame(NEW), update=True), OLD, OLD | NEW, {}),
    "delete": (lambda corpus: corpus.delete(GONE), OLD, {name: OLD[name] for name in OLD if name not in GONE}, {}),
    "replace": (lambda corpus: corpus.load(frame(NEW), replace=True), OLD, NEW, {}),
    "rebuild": (lambda corpus: corpus.rebuild(window=2), OLD, OLD, {"window": 2}),
}
SWAPS = {
    "import": (lambda corpus: corpus.load(frame(OLD)), {}, OLD, {}),
    "import anew": (lambda corpus: corpus.load(frame(EDITED), replace=True), OLD, EDITED, {}),
    "rewrite": (lambda corpus: corpus.load(frame(EDITED)), OLD, OLD | EDITED, {}),
}
ALL_WRITES = WRITES | SWAPS
# The call after which each stage is reached. The new store is the one that counts from "decided" on.
STAGES = {
    "importing": None,
    "imported": (ManagedServer, "import_store"),
    "stopping": (psutil.Process, "terminate"),
    "decided": (folder, "commit_swap"),
    "half moved": (os, "renames"),
    "starting": (java, "detach"),
    "started": (ManagedServer, "swap_store"),
    "indexed": (apply, "create_schema"),
}


def write(corpus, name, point=None, crash=None):
    """Do a write in small batches, calling `crash` just after its `point`-th statement. Counts the statements."""
    counter = itertools.count()

    def counted(run):
        def counting(*arguments, **params):
            rows = run(*arguments, **params)
            if next(counter) == point:
                crash()
            return rows

        return counting

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(in_place, "_TRANSACTION_PAIRS", 150)
        patch.setattr(Database, "write", counted(Database.write))
        patch.setattr(Transaction, "run", counted(Transaction.run))
        ALL_WRITES[name][0](corpus)
    return next(counter)


def swap(corpus, name, stage, crash):
    """Do a write as if it were large, calling `crash` at a stage of its store swap."""
    import_store = ManagedServer.import_store

    def importing(*arguments):
        if stage == "importing":
            threading.Timer(0.5, crash).start()
        return import_store(*arguments)

    def crashing(call):
        def run(*arguments, **options):
            result = call(*arguments, **options)
            return result if options.get("own_session") is False else crash()  # That one builds a class archive.

        return run

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(apply, "OFFLINE_TOKENS", 0)
        patch.setattr(ManagedServer, "import_store", importing)
        if place := STAGES[stage]:
            patch.setattr(*place, crashing(getattr(*place)))
        SWAPS[name][0](corpus)


if __name__ == "__main__":
    db, name, point, sent = sys.argv[1:]
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits an ignored Ctrl-C.
    run, place = (swap, point) if point in STAGES else (write, int(point))
    run(Corpus(db), name, place, lambda: os.kill(os.getpid(), int(sent)))
