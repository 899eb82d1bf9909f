"""What adding and removing documents does to the counts of the collection's and the labels' graphs."""

from typing import Any, NamedTuple

import polars as pl

from graphwords.db.database import Rows
from graphwords.loader.tables import CorpusTables, GraphTables

COLLECTION = ""  # in the place of a label, which is never empty

_OLD_SCHEMA: dict[str, Any] = {
    "split": pl.String,
    **dict.fromkeys(("labels", "terms", "sources", "targets"), pl.List(pl.String)),
    **dict.fromkeys(("counts", "pairs"), pl.List(pl.Int64)),
}


class Deltas(NamedTuple):
    """Signed changes, with a row for everything touched even where they cancel, except among the edges."""

    labels: pl.DataFrame  # label, documents
    nodes: pl.DataFrame  # label, text, count, documents
    edges: pl.DataFrame  # label, source, target, count, documents, weight


def deltas(old: Rows, tables: CorpusTables, first: int, last: int, new: GraphTables) -> Deltas:
    """The changes from taking out stored graphs, and putting in those of a range of the tables' documents."""
    before = pl.DataFrame(old, _OLD_SCHEMA).with_columns(owner=-1 - pl.int_range(pl.len()))
    added = [(row, own.labels, own.is_training, 1) for row, own in enumerate(tables.documents[first:last], first)]
    columns: dict[str, Any] = {
        "owner": pl.Int64,
        "labels": pl.List(pl.String),
        "training": pl.Boolean,
        "sign": pl.Int64,
    }
    removed = before.select("owner", "labels", training=pl.col("split").ne_missing("test"), sign=-1)
    owners = pl.concat([pl.DataFrame(added, columns, orient="row"), removed], how="vertical_relaxed")
    # A test document touches its terms and labels, which must exist, but counts for nothing.
    joins = (
        owners.with_columns(label=pl.concat_list("labels", pl.lit(COLLECTION)))
        .explode("label")
        .select("owner", "label", documents=pl.col("sign") * pl.col("training"))
    )
    text = new.nodes["text"]
    nodes = [new.nodes.select("owner", "text", "count"), _exploded(before, text="terms", count="counts")]
    edges = [
        new.edges.with_columns(
            owner=new.nodes["owner"].gather(new.edges["source"]),
            source=text.gather(new.edges["source"]),
            target=text.gather(new.edges["target"]),
        ),
        _exploded(before, source="sources", target="targets", count="pairs").with_columns(
            weight=pl.lit(None, pl.Float64)
        ),
    ]
    counted = joins.filter(pl.col("documents") != 0)
    touched = joins.filter((pl.col("documents") != 0) | (pl.col("label") == COLLECTION))
    return Deltas(
        joins.filter(pl.col("label") != COLLECTION).group_by("label").agg(pl.sum("documents")).sort("label"),
        _summed(nodes, touched, ["text"]),
        _summed(edges, counted, ["source", "target"], pl.max("weight")).filter(
            (pl.col("count") != 0) | (pl.col("documents") != 0)
        ),
    )


def _exploded(graphs: pl.DataFrame, **lists: str) -> pl.DataFrame:
    return graphs.select("owner", **lists).explode(*lists).drop_nulls()


def _summed(parts: list[pl.DataFrame], joins: pl.DataFrame, keys: list[str], *more: pl.Expr) -> pl.DataFrame:
    rows = pl.concat(parts, how="diagonal_relaxed").join(joins, "owner")
    sums = (pl.col("count") * pl.col("documents")).sum(), pl.sum("documents")
    return rows.group_by("label", *keys).agg(*sums, *more).sort("label", *keys)
