"""The writer that works on any server: tables over Bolt, with nodes found by their keys."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import polars as pl

from graphwords.db import Database
from graphwords.db.columns import BATCH_ROWS, COLLECTION, ENDS, lists, placed, send, store_edges
from graphwords.db.database import Records
from graphwords.db.manifest import Run
from graphwords.errors import DatabaseError
from graphwords.loader.documents import OPTIONAL_PROPERTIES
from graphwords.loader.tables import CorpusTables, GraphTables
from graphwords.progress import progress
from graphwords.queries import cypher
from graphwords.threads import chunks, offsets_of

_CHUNK_TOKENS = 30_000
_DOCUMENT_CHARACTERS = 2_000_000
_WAITING_STATEMENTS = 50
_DEADLOCK = "Neo.TransientError.Transaction.DeadlockDetected"


def write_corpus(database: Database, tables: CorpusTables) -> None:
    """Write every graph into a database that has no term, label or document.

    Two writers at the terms would deadlock, so the second writes only the edges within labels' and documents' graphs.
    """
    run = partial(_write, database)
    labels = tables.label_table()
    names, ids = labels["name"].to_list(), [document.id for document in tables.documents]
    nodes, edges = tables.collection()
    total = int(labels["terms"].sum()) + int(tables.document_sizes.sum()) + len(nodes) + len(edges)
    with progress("Writing graphs", total) as advance, _in_background(run) as later:
        write_documents(run, document_rows(tables, 0, len(ids)))
        counts = labels["documents"].to_list()
        run(cypher("write/labels"), names=names, documents=counts, unranked=not tables.scored)
        nodes, pairs = keyed(GraphTables(nodes.with_columns(owner=0), edges), [COLLECTION])
        send(run, "write/terms", nodes.drop("owner"))
        advance(len(nodes))
        for graphs in tables.label_graphs(_CHUNK_TOKENS):
            nodes, edges = keyed(graphs, names)
            send(run, "write/label_terms", nodes)
            store_edges(later, "label", edges)
            advance(len(nodes))
        for first, last in chunks(tables.tokens.offsets, _CHUNK_TOKENS):
            nodes, edges = keyed(tables.document_graphs(first, last), ids[first:last], first)
            write_document_graphs(run, nodes, edges.clear())
            store_edges(later, "document", edges)
            advance(len(nodes))
        for part in pairs.iter_slices(BATCH_ROWS):
            store_edges(run, "collection", part)
            advance(len(part))
        run(cypher("write/label_sizes"), names=names)


def keyed(graphs: GraphTables, owners: Sequence[str], first: int = 0) -> GraphTables:
    """The graphs with keys in the place of indexes. `owners` are the names from the index `first` on."""
    nodes, edges = graphs
    nodes = nodes.drop("term").with_columns(owner=pl.Series(owners, dtype=pl.String).gather(nodes["owner"] - first))
    ends = {end: nodes["text"].gather(edges[end]) for end in ENDS}
    return GraphTables(nodes, edges.with_columns(owner=nodes["owner"].gather(edges["source"]), **ends))


def document_rows(tables: CorpusTables, first: int, last: int) -> Records:
    """A range of the documents, as `write_documents` takes them."""
    blank = dict.fromkeys((*OPTIONAL_PROPERTIES, *tables.manifest.columns))
    return [
        {
            "id": document.id,
            "labels": document.labels,
            "unranked": not tables.scored,
            "properties": blank | document.others | {"text": document.text, "terms": size, "digest": document.digest},
        }
        for document, size in zip(tables.documents[first:last], tables.document_sizes[first:last].tolist(), strict=True)
    ]


def write_documents(run: Run, rows: Records) -> None:
    lengths = [len(row["properties"].get("text", "")) + 500 for row in rows]
    for start, end in chunks(offsets_of(lengths), _DOCUMENT_CHARACTERS):
        run(cypher("write/documents"), rows=rows[start:end])


def write_document_graphs(run: Run, nodes: pl.DataFrame, edges: pl.DataFrame) -> None:
    """Create nodes and the edges among them: in one statement for a batch of graphs, unless a graph is too large."""
    sizes = pl.concat([nodes.select("owner"), edges.select("owner")]).group_by("owner", maintain_order=True).len()
    batches = sizes.select("owner", batch=pl.col("len").cast(pl.Int64).cum_sum() // BATCH_ROWS)
    for _, owners in batches.group_by("batch", maintain_order=True):
        their_nodes, their_edges = (
            table.join(owners, "owner", "semi", maintain_order="left") for table in (nodes, edges)
        )
        if len(their_nodes) + len(their_edges) <= 3 * BATCH_ROWS:
            _create_graphs(run, their_nodes, their_edges)
        else:
            for part in their_nodes.iter_slices(BATCH_ROWS):
                _create_graphs(run, part, their_edges.clear())
            store_edges(run, "document", their_edges)


def _create_graphs(run: Run, nodes: pl.DataFrame, edges: pl.DataFrame) -> None:
    sizes, owners = nodes["owner"].rle().struct.unnest().get_columns()
    graphs = {"owners": owners.to_list(), "offsets": offsets_of(sizes.to_numpy()).tolist()}
    columns = lists(nodes.drop("owner"))
    run(cypher("write/document_graphs"), **graphs, columns=columns, edges=lists(placed(edges, nodes)))


@contextmanager
def _in_background(run: Run) -> Iterator[Run]:
    """A second writer, which runs its statements in order. It has stopped when the block ends."""
    waiting: deque[Future[Records]] = deque()

    def later(statement: str, **params: Any) -> Records:
        while waiting and (waiting[0].done() or len(waiting) > _WAITING_STATEMENTS):
            waiting.popleft().result()
        waiting.append(pool.submit(run, statement, **params))
        return []

    pool = ThreadPoolExecutor(1)
    try:
        yield later
        for statement in waiting:
            statement.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _write(database: Database, statement: str, /, **params: Any) -> Records:
    while True:
        try:
            return database.write(statement, **params)
        except DatabaseError as error:
            # Another transaction can deadlock with this one. The loser is rolled back whole, so it can go again.
            if getattr(error.__cause__, "code", None) != _DEADLOCK:
                raise
