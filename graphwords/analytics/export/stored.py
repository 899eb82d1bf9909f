"""Reading one graph out of Neo4j, in lists of a bounded size."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from graphwords.analytics.export.graph import ENDS, Graph
from graphwords.analytics.view import View
from graphwords.errors import InputError

_NODES_A_READ = 5_000
_DOCUMENTS_A_READ = 500
_NODE_COLUMNS = {
    "node": pl.Int64, "text": pl.String, "word": pl.String, "count": pl.Int64, "documents": pl.Int64,
    "hidden": pl.Boolean, "topic": pl.Int64, "degree": pl.Int64, "in_degree": pl.Int64, "out_degree": pl.Int64,
    "strength": pl.Float64, "in_strength": pl.Float64, "out_strength": pl.Float64, "pagerank": pl.Float64,
    "closeness": pl.Float64,
}  # fmt: skip


def stored_graph(view: View, document: str | None = None, label: str | None = None) -> Graph:
    """A document's graph, a label's, or else the collection's, with the stored properties."""
    nodes = _stored_nodes(view, document, label)
    return Graph.of(nodes, _edges(view, nodes["node"], union=document is None), view.settings.directed)


def topic_graph(view: View) -> Graph:
    """The associations behind the kept topics."""
    (lists,) = view.read("export/associations")
    edges = pl.DataFrame(lists, {"source": pl.Int64, "target": pl.Int64, "score": pl.Float64})
    return Graph.of(_stored_nodes(view, None, None), edges, directed=False).strongest(len(edges))


def union_graph(view: View, documents: Sequence[str]) -> Graph:
    """The union of some documents' graphs, with the counts and degrees that a label's graph would have."""
    counted, joined = [], []
    sums = [pl.sum("count"), pl.sum("documents")]
    if view.settings.edge_weight:
        sums.append(pl.sum("weight") if view.settings.edge_weight == "count" else pl.first("weight"))
    one = pl.lit(1, pl.Int64).alias("documents")
    for start in range(0, len(documents) or 1, _DOCUMENTS_A_READ):
        (lists,) = view.read("export/members", documents=list(documents[start : start + _DOCUMENTS_A_READ]))
        members = pl.DataFrame(lists, dict.fromkeys(lists, pl.Int64))
        terms = pl.col(ENDS).replace_strict(members["node"], members["term"])
        joined.append(_edges(view, members["node"], union=False).with_columns(terms, one).group_by(ENDS).agg(sums))
        counted.append(members.select("count", one, node="term"))
    edges = pl.concat(joined).group_by(ENDS).agg(sums)
    counts = pl.concat(counted).group_by("node").sum()
    ends = pl.concat(edges.select(node=end) for end in ENDS).group_by("node").agg(degree=pl.len().cast(pl.Int64))
    counts = counts.join(ends, "node", "left").fill_null(0)
    nodes = _node_table(view.read("export/terms", nodes=counts["node"].to_list())[0]["nodes"])
    return Graph.of(nodes.join(counts, "node"), edges, view.settings.directed)


def _stored_nodes(view: View, document: str | None, label: str | None) -> pl.DataFrame:
    (row,) = view.read("export/nodes", document=document, label=label)
    if not row["found"]:
        raise InputError(f"There is no document {document!r}; `graphwords documents` lists them.")
    return _node_table(row["nodes"])


def _node_table(nodes: list[dict[str, Any]]) -> pl.DataFrame:
    table = pl.DataFrame(nodes, _NODE_COLUMNS)
    always = ("node", "text", "hidden")
    return table.select(column.name for column in table if column.name in always or column.count())


def _edges(view: View, nodes: pl.Series, union: bool) -> pl.DataFrame:
    schema: dict[str, Any] = dict.fromkeys((*ENDS, "count", *["documents"] * union), pl.Int64)
    if view.settings.edge_weight:
        schema["weight"] = pl.Float64
    # Dealt out like cards, since the busiest nodes often have neighbouring ids.
    reads = len(nodes) // _NODES_A_READ + 1
    parts = (view.read("export/edges", nodes=nodes.gather_every(reads, first).to_list())[0] for first in range(reads))
    return pl.concat(pl.DataFrame({name: lists[name] for name in schema}, schema) for lists in parts)
