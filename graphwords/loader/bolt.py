"""The writer that works on any server: tables over Bolt, with nodes found by their internal ids."""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from threading import Event, Lock
from typing import Any

import numpy as np

from graphwords.db import Database
from graphwords.db.columns import send, store_property
from graphwords.db.database import Rows
from graphwords.db.state import Run
from graphwords.errors import DatabaseError
from graphwords.loader.documents import OPTIONAL_PROPERTIES
from graphwords.loader.tables import CorpusTables, GraphTables
from graphwords.progress import progress
from graphwords.queries import cypher
from graphwords.threads import chunks, offsets_of

_CHUNK_TOKENS = 15_000
_DOCUMENT_CHARACTERS = 2_000_000
_WRITERS = 2
_DEADLOCK = "Neo.TransientError.Transaction.DeadlockDetected"


def write_corpus(database: Database, tables: CorpusTables) -> None:
    """Write every graph into a database that has no term, label or document."""
    given_up = Event()

    def run(statement: str, **params: Any) -> Rows:
        # After Ctrl-C or an error, the other writer ends at its next statement and not at the end of its graph.
        while not given_up.is_set():
            try:
                return database.write(statement, **params)
            except DatabaseError as error:
                # The writers meet at labels. A deadlock's loser is rolled back whole, so it can safely go again.
                if getattr(error.__cause__, "code", None) != _DEADLOCK:
                    raise
        raise CancelledError

    collection, labels = tables.collection(), tables.label_table()
    documents = write_documents(run, tables, 0, len(tables.documents))
    names = labels["name"].to_list()
    counts = labels["documents"].to_list()
    owners = np.array(run(cypher("write/labels"), names=names, documents=counts, unranked=not tables.scored)[0]["ids"])
    terms = _write_nodes(run, "write/terms", collection, None)
    # Two transactions that both add relationships to terms would nearly always deadlock.
    at_terms = Lock()
    total = int(labels["terms"].sum()) + int(tables.document_sizes.sum()) + len(terms)

    def collection_edges() -> int:
        for edges in collection.edges.iter_slices(2 * _CHUNK_TOKENS):
            with at_terms:
                write_edges(run, GraphTables(collection.nodes, edges), terms)
        return len(terms)

    def jobs() -> Iterable[Callable[[], int]]:
        yield collection_edges
        for graphs in tables.label_graphs(_CHUNK_TOKENS):
            yield partial(write_graphs, run, "write/label_terms", graphs, owners, terms, at_terms)
        for span in chunks(tables.tokens.offsets, _CHUNK_TOKENS):
            yield partial(
                write_graphs, run, "write/document_terms", tables.document_graphs(*span), documents, terms, at_terms
            )

    with progress("Writing graphs", total) as advance:
        _run_jobs(jobs(), advance, given_up)
    database.write(cypher("write/label_sizes"), names=names)


def write_documents(run: Run, tables: CorpusTables, first: int, last: int) -> np.ndarray:
    """Create or update a range of the documents, and give their nodes."""
    blank = dict.fromkeys((*OPTIONAL_PROPERTIES, *tables.record.columns))
    rows = [
        {"id": name, "labels": labels, "properties": blank | others | {"text": text, "terms": size, "digest": digest}}
        for (name, text, labels, others, digest), size in zip(
            tables.documents[first:last], tables.document_sizes[first:last].tolist(), strict=True
        )
    ]
    lengths = [len(document.text) + 500 for document in tables.documents[first:last]]
    nodes: list[int] = []
    for start, end in chunks(offsets_of(lengths), _DOCUMENT_CHARACTERS):
        nodes += run(cypher("write/documents"), rows=rows[start:end], unranked=not tables.scored)[0]["ids"]
    return np.array(nodes, np.int64)


def write_graphs(
    run: Run,
    query: str,
    graphs: GraphTables,
    owners: np.ndarray,
    terms: np.ndarray,
    at_terms: AbstractContextManager | None = None,
) -> int:
    """Create whole document or label graphs. `owners` and `terms` give the node for each index. Counts the nodes."""
    nodes = _write_nodes(run, query, graphs, owners)
    write_edges(run, graphs, nodes)
    with at_terms or nullcontext():
        send(run, "write/of", {"node": nodes, "term": terms[graphs.nodes["term"].to_numpy()]})
    return len(nodes)


def write_edges(run: Run, graphs: GraphTables, nodes: np.ndarray) -> None:
    ends = {end: nodes[graphs.edges[end].to_numpy()] for end in ("source", "target")}
    send(run, "write/edges", graphs.edges.to_dict() | ends)


def _write_nodes(run: Run, query: str, graphs: GraphTables, owners: np.ndarray | None) -> np.ndarray:
    columns: dict = graphs.nodes.drop("term").to_dict()
    if owners is not None:
        columns["owner"] = owners[graphs.nodes["owner"].to_numpy()]
    # The statement sets the usual properties; those of rarer options follow one by one.
    rare = {name: columns.pop(name) for name in list(columns) if f"$columns.{name}[" not in cypher(query)}
    nodes = send(run, query, columns)["ids"]
    for name, values in rare.items():
        store_property(run, name, nodes, values)
    return nodes


def _run_jobs(jobs: Iterable[Callable[[], int]], advance: Callable[[int], None], given_up: Event) -> None:
    """Run jobs on the writers' threads, making only a few ahead so that memory stays bounded."""
    pending: set[Future[int]] = set()
    with ThreadPoolExecutor(_WRITERS) as pool, ExitStack() as on_exit:
        on_exit.callback(given_up.set)
        for job in jobs:
            pending.add(pool.submit(job))
            if len(pending) > _WRITERS:
                done, pending = wait(pending, return_when=FIRST_COMPLETED)
                advance(sum(future.result() for future in done))
        for future in pending:
            advance(future.result())
