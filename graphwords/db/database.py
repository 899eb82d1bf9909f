"""An open database: what `--db` names, reads, writes, transactions and the writer's lock."""

import os
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from graphwords.db.driver import (
    Login,
    explain,
    failures,
    interruptible,
    is_disconnection,
    is_fatal,
    open_driver,
    out_of_memory,
)
from graphwords.db.locks import FolderLock, NodeLock, WriterLock
from graphwords.db.managed.folder import acknowledge
from graphwords.db.managed.importer import Tables
from graphwords.db.managed.server import ManagedServer
from graphwords.db.read_only import refuse_side_effects
from graphwords.errors import DatabaseError, InputError
from graphwords.queries import cypher

if TYPE_CHECKING:
    import neo4j

Records = list[dict[str, Any]]
Result = TypeVar("Result")
DEFAULT_FOLDER = "graphwords.db"
_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?/?(\?[\w=&-]*)?", re.IGNORECASE)
_MEANT_AS_ADDRESS = re.compile(r"://|^(bolt|neo4j)(\+\w+)?:|^[\w.-]{2,}:\d+$")


def _rows(result: "neo4j.Result") -> Records:
    # `Result.data` would copy every list item by item.
    columns = result.keys()
    return [dict(zip(columns, record, strict=True)) for record in result]


class Transaction:
    """Statements that commit together."""

    def __init__(self, transaction: "neo4j.Transaction") -> None:
        self._transaction = transaction

    def run(self, statement: str, /, **params: Any) -> Records:
        return _rows(self._transaction.run(statement, params))


class Database:
    """One Neo4j database, made by `connect`. Threads may share it. Only reads are ever retried."""

    def __init__(self, source: ManagedServer | Login) -> None:
        from neo4j import GraphDatabase

        self.name = source.name
        self.server = source if isinstance(source, ManagedServer) else None
        self._source = source
        # Bookmarks let a cluster's readers see our writes. After a store is swapped they would never be reached.
        routed = isinstance(source, Login) and source.uri.lower().startswith("neo4j")
        self._bookmarks = GraphDatabase.bookmark_manager() if routed else None
        self._connecting = threading.Lock()
        self._connection: tuple[neo4j.Driver, Login] | None = None
        self._disconnected = False
        self._lock: WriterLock = (
            FolderLock(self.name, self.server.folder) if self.server else NodeLock(self.name, self._session)
        )
        if not self.is_blank:
            self._connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_blank(self) -> bool:
        """Whether this is a folder whose server has never run, and so holds nothing."""
        return self.server is not None and self.server.is_blank

    @cached_property
    def has_gds(self) -> bool:
        """Whether the Graph Data Science plugin is installed and answers."""
        from neo4j.exceptions import Neo4jError

        try:
            return self.server is not None or bool(self.read(cypher("server/has_gds")))
        except DatabaseError as error:
            if isinstance(error.__cause__, Neo4jError) and not error.__cause__.is_retryable():
                return False
            raise

    def read(self, statement: str, /, **params: Any) -> Records:
        """Run a statement that the server will not let write. It outlasts a leader switch and a store swap."""
        return self._reading(
            lambda session: session.execute_read(lambda transaction: _rows(transaction.run(statement, params)))
        )

    def write(self, statement: str, /, **params: Any) -> Records:
        """Run a statement that commits by itself, as schema commands and CALL {} IN TRANSACTIONS must."""
        self._lock.check()
        with self._session("WRITE") as session:
            return _rows(session.run(statement, params))

    def table(
        self, statement: str, params: Mapping[str, Any] | None = None, write: bool = False
    ) -> tuple[list[str], list[list[Any]]]:
        """The columns and rows of a person's own statement, as plain Python values."""
        from graphwords.db.values import plain

        def run(session: "neo4j.Session") -> tuple[list[str], list[list[Any]]]:
            try:
                if statement and not write:
                    refuse_side_effects(session, statement, params or {})
                result = session.run(statement, dict(params or {}))
            except (OverflowError, TypeError, ValueError) as error:
                raise InputError(f"The statement or a parameter cannot be sent to Neo4j: {error}.") from error
            return list(result.keys()), [[plain(value) for value in record] for record in result]

        if not write:
            return self._reading(run)
        with self._session("WRITE") as session:
            table = run(session)
        self._acknowledge()
        return table

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """A transaction that commits if the block ends without an error."""
        with self._session("WRITE") as session:
            transaction = session.begin_transaction()  # Closing the session rolls it back.
            yield Transaction(transaction)
            self._lock.check()
            transaction.commit()

    @contextmanager
    def writer_lock(self, wait: bool = True) -> Iterator[None]:
        """Be the only writer. Re-entrant within a thread; raises `BusyError` if another writer keeps the lock."""
        with self._lock.hold(wait):
            yield
            self._acknowledge()

    def _acknowledge(self) -> None:
        if self.server:
            acknowledge(self.server.folder)

    def replace_store(
        self, nodes: Tables, relationships: Tables, whole_bytes: int = 0, check: Callable[[], None] | None = None
    ) -> None:
        """Swap all that a managed database holds, its indexes and constraints too, for an offline import.

        `whole_bytes` is as for the importer. `check` can call the swap off by raising.
        """
        if self.server is None:
            raise DatabaseError(f"{self.name} is not a folder, so the offline importer cannot write to it.")
        with self.writer_lock(), self.server.scratch() as scratch:
            store = self.server.import_store(scratch, nodes, relationships, whole_bytes)
            if check:
                check()
            self.server.swap_store(store)
        self._connect()

    def close(self) -> None:
        """Close the connections. A managed server keeps running."""
        with self._connecting:
            if self._connection:
                self._connection[0].close()
            self._connection = None

    def _is_replaced(self, login: Login) -> bool:
        """Whether the managed server of this login has made way for another, as in a store swap."""
        return self.server is not None and self.server.serving_pid != login.pid

    def _reading(self, read: Callable[["neo4j.Session"], Result]) -> Result:
        while True:
            connection = self._connect()
            try:
                with self._session("READ", connection) as session:
                    return read(session)
            except DatabaseError:
                if not self._is_replaced(connection[1]):
                    raise

    def _connect(self) -> "tuple[neo4j.Driver, Login]":
        with self._connecting:
            while self._connection is None or self._disconnected or self._is_replaced(self._connection[1]):
                login = self._source.login() if isinstance(self._source, ManagedServer) else self._source
                if self._connection and self._connection[1] != login:
                    self._connection[0].close()
                    self._connection = None
                try:
                    self._connection = (self._connection[0] if self._connection else open_driver(login), login)
                    self._disconnected = False
                except DatabaseError:
                    if not self._is_replaced(login):
                        raise
            return self._connection

    @contextmanager
    def _session(self, mode: str, connection: "tuple[neo4j.Driver, Login] | None" = None) -> Iterator["neo4j.Session"]:
        driver, login = connection or self._connect()
        try:
            session = driver.session(
                database=login.database, default_access_mode=mode, bookmark_manager=self._bookmarks, fetch_size=-1
            )
            with interruptible(session):
                yield session
        except failures() as error:
            if self.server and is_fatal(error) and not self._is_replaced(login):
                self._disconnected = True
                self.server.stop(gracefully=False)
            elif self.server and is_disconnection(error):
                self._disconnected = True
                if self.server.ran_out_of_memory():
                    raise out_of_memory(login) from error
            raise explain(error, login) from error


def resolve(target: str | Path | None = None) -> ManagedServer | Login:
    """The server that `target` names, or else GRAPHWORDS_DB, or else ./graphwords.db. Touches nothing."""
    name = str(target) if target is not None else os.environ.get("GRAPHWORDS_DB") or DEFAULT_FOLDER
    if not name:
        raise InputError("--db is empty; give a folder or a URI such as bolt://localhost:7687.")
    if _URI.fullmatch(name):
        user = os.environ.get("NEO4J_USERNAME") or "neo4j"
        return Login(name, user, os.environ.get("NEO4J_PASSWORD"), os.environ.get("NEO4J_DATABASE") or None)
    if _MEANT_AS_ADDRESS.search(name):
        # The value is not repeated, since it may hold a password.
        raise InputError(
            "--db is neither a folder nor a URI such as bolt://HOST:7687 or neo4j+s://HOST. "
            "The login and database go in NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."
        )
    return ManagedServer(name)


def connect(target: str | Path | None = None, *, create: bool = False) -> Database:
    """Open a database. A folder's server is started if need be; only `create` makes a new folder."""
    source = resolve(target)
    if create and isinstance(source, ManagedServer):
        source.create()
    return Database(source)
