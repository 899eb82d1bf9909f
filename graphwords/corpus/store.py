"""Access to a stored corpus: one writer at a time, and no answer from a half-written graph."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self, TypeVar

import pandas as pd

from graphwords.analytics.view import View
from graphwords.db import Database, ManagedServer, connect
from graphwords.db.state import Record, State, read_record
from graphwords.db.target import resolve
from graphwords.errors import DatabaseError

Result = TypeVar("Result")
_TRIES_WITHOUT_LOCK = 3


class Store:
    """The connection, and the rules by which every method reads and writes."""

    def __init__(self, db: str | os.PathLike[str] | None = None) -> None:
        self._target = None if db is None else os.fspath(db)
        self._database: Database | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A managed server runs on until `stop`."""
        if self._database:
            self._database.close()
        self._database = None

    def stop(self) -> None:
        """Close the connection and, if this is a folder, stop its server."""
        self.close()
        if isinstance(server := resolve(self._target), ManagedServer):
            server.stop()

    @property
    def database(self) -> Database:
        return self._open(create=False)

    def cypher(
        self, query: str, params: Mapping[str, Any] | None = None, write: bool = False, **more: Any
    ) -> pd.DataFrame:
        """Run Cypher, read-only unless `write`. It sees whatever is there, even during a load."""
        columns, rows = self.database.table(query, {**(params or {}), **more}, write)
        return pd.DataFrame(rows, columns=columns)

    def stats(self) -> pd.DataFrame:
        """What is stored, in one row. Terms, edges and tokens are the collection graph's."""
        return self.answer(lambda view: pd.DataFrame(view.read("corpus/stats")))

    def answer(self, question: Callable[[View], Result]) -> Result:
        """Ask a question of the whole, ranked corpus, and again if a write came in between."""
        for _ in range(_TRIES_WITHOUT_LOCK):
            record = read_record(self.database)
            if record is None or record.state != State.READY:
                break
            try:
                result = question(View(self.database, record))
            except Exception:
                if self._is_current(record):
                    raise
            else:
                if self._is_current(record):
                    return result
        if read_record(self.database) is None and not self.database.server:
            raise self._no_corpus()  # without the lock, which would leave a constraint on someone's server
        with self.changing() as view:
            return question(view)

    @contextmanager
    def changing(self, engine: str = "auto") -> Iterator[View]:
        """Be the only writer of the corpus. What a write leaves out of date is computed on the way out."""
        with self.database.writer_lock():
            record = read_record(self.database)
            if record and record.state == State.LOADING:
                raise DatabaseError(f"The first load into {self.database.name} did not finish; run it again.")
            if not (record := self._finished(record, engine)):
                raise self._no_corpus()
            yield View(self.database, record)
            self._finished(read_record(self.database), engine)

    def _open(self, create: bool) -> Database:
        self._database = self._database or connect(self._target, create=create)
        return self._database

    def _finished(self, record: Record | None, engine: str, rank: bool = True) -> Record | None:
        """Take a write to its end, whether it is this command's or one that was killed. Needs the lock."""
        if record and record.state not in (State.READY, State.RANKING):
            from graphwords.loader.whole import finish

            record = finish(self.database, record)
        if record and record.state == State.RANKING and rank:
            from graphwords.analytics.upkeep import bring_up_to_date

            bring_up_to_date(View(self.database, record), engine)
        return record

    def _is_current(self, record: Record) -> bool:
        now = read_record(self.database)
        return now is not None and now.generation == record.generation

    def _no_corpus(self) -> DatabaseError:
        return DatabaseError(f"{self.database.name} holds no corpus. Load one with `graphwords load FILE`.")
