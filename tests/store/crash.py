"""The writes that the crash tests cut short. As a program: DB WRITE POINT SIGNAL sends itself the signal there."""

import itertools
import os
import sys

import pytest

from graphwords import Corpus
from graphwords.db import Database, Transaction
from graphwords.loader import changes
from tests.store.stored import frame, random_rows

OLD, NEW = random_rows(1, 10), random_rows(2, 8, first=6)
GONE = list(OLD)[1:8]
# Each write, the rows before it, and the rows and options after it.
WRITES = {
    "load": (lambda corpus: corpus.load(frame(OLD), engine="gds"), {}, OLD, {}),
    "update": (lambda corpus: corpus.load(frame(NEW)), OLD, OLD | NEW, {}),
    "delete": (lambda corpus: corpus.delete(GONE), OLD, {name: OLD[name] for name in OLD if name not in GONE}, {}),
    "replace": (lambda corpus: corpus.load(frame(NEW), replace=True), OLD, NEW, {}),
    "rebuild": (lambda corpus: corpus.rebuild(window=2), OLD, OLD, {"window": 2}),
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
        patch.setattr(changes, "_TRANSACTION_PAIRS", 150)
        patch.setattr(Database, "write", counted(Database.write))
        patch.setattr(Transaction, "run", counted(Transaction.run))
        WRITES[name][0](corpus)
    return next(counter)


if __name__ == "__main__":
    db, name, point, signal = sys.argv[1:]
    write(Corpus(db), name, int(point), lambda: os.kill(os.getpid(), int(signal)))
