"""Adding, updating and deleting documents in place, at a cost that follows the change."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from graphwords.db import Database
from graphwords.db.columns import BATCH_ROWS, send, store_degrees
from graphwords.db.state import Record, Run, State
from graphwords.loader.bolt import write_documents, write_graphs
from graphwords.loader.deltas import COLLECTION, Deltas, deltas
from graphwords.loader.tables import CorpusTables, GraphTables
from graphwords.progress import progress
from graphwords.queries import cypher
from graphwords.threads import chunks, offsets_of

_TRANSACTION_PAIRS = 40_000  # a transaction of this size fits a 512 MB heap
_DOCUMENT_COST = 5


def write_changes(database: Database, tables: CorpusTables, stored: Mapping[str, int], deleted: list[str]) -> None:
    """Write the tables' documents and delete others. `stored` has the number of terms of each that is there now.

    Each batch commits together with its changes to the shared graphs, so a crash leaves only ranking to do.
    """
    ids = [document.id for document in tables.documents] + deleted
    tokens = np.pad(np.diff(tables.tokens.offsets), (0, len(deleted)))
    graphs = np.pad([2 + len(document.labels) for document in tables.documents], (0, len(deleted)), constant_values=3)
    old = np.array([2 * stored.get(name, 0) for name in ids])
    costs = (tokens + old + _DOCUMENT_COST) * min(tables.record.settings.window - 1, 50) * graphs // 3
    added = len(tables.documents)
    # Every batch reads the edges of its common terms again, so fewer batches are faster.
    heaps = min(max(database.server.heap_megabytes // 512, 1), 8) if database.server else 1
    with progress("Writing changes", len(ids)) as advance:
        for first, last in chunks(offsets_of(costs.astype(np.int64)), heaps * _TRANSACTION_PAIRS):
            replaced = [name for name in ids[first:last] if name in stored]
            with database.transaction() as transaction:
                _write_batch(
                    transaction.run,
                    tables,
                    min(first, added),
                    min(last, added),
                    replaced,
                    ids[max(first, added) : last],
                )
            advance(last - first)


def _write_batch(run: Run, tables: CorpusTables, first: int, last: int, old_ids: list[str], gone: list[str]) -> None:
    record, new = tables.record, tables.document_graphs(first, last)
    old = run(cypher("change/old_graphs"), ids=old_ids)
    change = deltas(old, tables, first, last, new)
    run(cypher("change/empty_documents"), ids=old_ids, deleted=gone)
    documents = np.pad(write_documents(run, tables, first, last), (first, 0))
    nodes = _change_nodes(run, tables, change)
    terms = nodes.filter(label=COLLECTION)
    term_nodes = np.zeros(len(tables.texts), np.int64)
    own = new.nodes.select("term", "text").unique().join(terms, "text")
    term_nodes[own["term"].to_numpy()] = own["node"].to_numpy()
    write_graphs(run, "write/document_terms", new, documents, term_nodes)
    _change_edges(run, record, change.edges, nodes)
    store_degrees(run, nodes["node"].to_numpy(), record.settings)
    if old:
        # A term can also lose its last holder with no change in count, if that was a test document.
        doubtful = pl.concat([nodes.filter(pl.col("documents") < 0), terms.filter(documents=0)])
        run(cypher("change/orphans"), nodes=doubtful["node"].to_list(), zeros=_zeros(record))
    run(cypher("write/label_sizes"), names=change.labels["label"].to_list())
    if record.settings.stem:
        _choose_words(run, new, [term for graph in old for term in graph["terms"]])
    if len(change.edges) or terms["documents"].ne(0).any():
        record.stale = [centrality for centrality in record.scores["collection"] if centrality != "degree"]
    record.save(run, State.RANKING)


def _change_nodes(run: Run, tables: CorpusTables, change: Deltas) -> pl.DataFrame:
    """Apply the changes to labels and term nodes, and give those with their `node` and former `degree`."""

    def sent(query: str, nodes: pl.DataFrame, **params: object) -> pl.DataFrame:
        found = send(run, query, nodes.to_dict(), **params)
        return nodes.select("label", "text", "documents").with_columns(node=found["ids"], degree=found["degrees"])

    is_hidden = pl.col("text").is_in(tables.texts.filter(tables.hidden).implode())
    ends = change.edges.filter(label=COLLECTION).unpivot(["source", "target"], index="documents", value_name="text")
    margins = ends.group_by("text").agg(margin=pl.sum("documents"))
    terms = (
        change.nodes.filter(label=COLLECTION).join(margins, "text", "left").fill_null(0).with_columns(hidden=is_hidden)
    )
    terms = sent("change/terms", terms, zeros=_zeros(tables.record))
    unranked = tables.record.scores["label"] != ["degree"]
    names, counts = change.labels["label"].to_list(), change.labels["documents"].to_list()
    found = run(cypher("write/labels"), names=names, documents=counts, unranked=unranked)[0]["ids"]
    owners = change.labels.select("label", owner=pl.Series(found, dtype=pl.Int64))
    in_labels = change.nodes.join(owners, "label").join(terms.select("text", term="node"), "text")
    return pl.concat([terms, sent("change/label_terms", in_labels)])


def _change_edges(run: Run, record: Record, edges: pl.DataFrame, nodes: pl.DataFrame) -> None:
    for end in ("source", "target"):
        ends = nodes.select("label", pl.col("text").alias(end), "node", pl.col("degree").alias(f"{end}_degree"))
        edges = edges.join(ends, ["label", end]).drop(end).rename({"node": end})
    schema = dict.fromkeys(("edge", "source", "target", "count", "documents"), pl.Int64)
    found = [pl.DataFrame(run(cypher("change/find_edges"), anchors=batch)[0], schema) for batch in _anchors(edges)]
    stored = pl.concat([pl.DataFrame(schema=schema), *found]).unique("edge")
    edges = edges.join(stored, ["source", "target"], "left", suffix="_stored")
    by_count = record.settings.edge_weight == "count"
    totals = (pl.col(name) + pl.col(f"{name}_stored") for name in ("count", "documents"))
    send(run, "change/edges", edges.drop_nulls("edge").select("edge", *totals).to_dict(), by_count=by_count)
    weight = pl.col("count").cast(float) if by_count else pl.col("weight")
    new = edges.filter(pl.col("edge").is_null()).select("source", "target", "count", "documents", weight=weight)
    send(run, "write/edges", new.to_dict())


def _anchors(edges: pl.DataFrame) -> Iterator[list[dict]]:
    """Each edge under its end with fewer neighbours, so that no rare word's edge is sought among those of `the`."""
    lighter = pl.col("source_degree") <= pl.col("target_degree")
    pairs = edges.filter(pl.min_horizontal("source_degree", "target_degree") > 0).select(
        node=pl.when(lighter).then("source").otherwise("target"),
        partner=pl.when(lighter).then("target").otherwise("source").cast(pl.String),
    )
    for batch in pairs.group_by("node").agg("partner").iter_slices(BATCH_ROWS):
        yield [{"node": node, "partners": dict.fromkeys(partners, True)} for node, partners in batch.iter_rows()]


def _choose_words(run: Run, new: GraphTables, removed: list[str]) -> None:
    """More of the word that a stem already shows changes nothing; any other change needs a new count."""
    lost = pl.DataFrame({"text": removed}, {"text": pl.String})
    words = pl.concat([new.nodes.select("text", "word"), lost], how="diagonal").unique()
    send(run, "change/words", words.to_dict())


def _zeros(record: Record) -> dict[str, float]:
    return {name: 0 if name.endswith("degree") else 0.0 for name in record.score_properties("collection")}
