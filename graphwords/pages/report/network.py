"""The report's picture: boxes and lines with their places, and the documents behind each."""

from typing import Any

import numpy as np
import pandas as pd
from rich.cells import cell_len, set_cell_size

from graphwords.analytics.graphs import union_graph
from graphwords.analytics.selection import Selection
from graphwords.analytics.topics import picture
from graphwords.pages.report.findings import read_terms
from graphwords.pages.report.layout import arrange, bends
from graphwords.pages.report.subjects import near, with_terms
from graphwords.pages.report.tables import Table

_EDGES = 60
_WINDOW_EDGES = 30
_LONGEST_CAPTION = 24
_FONTS = (16, 23)
_STROKES = (1.8, 6)
_BRIDGE = 1.7  # the length of an edge between two topics
_MARGIN = 12


def network(selection: Selection) -> dict[str, Any]:
    """`nodes` and the `edges` between their rows, each with its `subject`; the `frame` around them, and a `table`."""
    terms, pairs = picture(selection, _EDGES)
    if by_window := pairs.empty:
        terms, pairs = _window_edges(selection)
    nodes = terms.assign(font=_scaled(np.sqrt(terms["documents"]), _FONTS)).to_dict("records")
    read_terms(selection, (node["term"] for node in nodes))
    for node in nodes:
        word = node["word"]
        node["caption"] = word if cell_len(word) <= _LONGEST_CAPTION else set_cell_size(word, _LONGEST_CAPTION) + "…"
        node["width"] = round(node["font"] * (0.52 * cell_len(node["caption"]) + 1.3))
        node["height"] = round(node["font"] * 1.6)
    row_of = {node["term"]: row for row, node in enumerate(nodes)}
    ends = {end: pairs[end].map(row_of) for end in ("source", "target")}
    edges = pairs.assign(**ends, width=_scaled(pairs["score"], _STROKES)).to_dict("records")
    joined = [(nodes[edge["source"]], nodes[edge["target"]]) for edge in edges]

    sizes = np.array([(node["width"], node["height"]) for node in nodes], float).reshape(-1, 2)
    lengths = (1.0 if one["topic"] == other["topic"] else _BRIDGE for one, other in joined)
    centres = arrange(sizes, list(zip(*ends.values(), lengths, strict=True))).round()
    for node, (x, y) in zip(nodes, centres.tolist(), strict=True):
        node |= {"x": x, "y": y, "subject": with_terms(selection, node["term"])}
    lines = np.array(list(zip(*ends.values(), strict=True)), int).reshape(-1, 2)
    controls, rows = bends(centres, sizes, lines).round(), []
    for edge, (one, other), (x, y) in zip(edges, joined, controls.tolist(), strict=True):
        edge["path"] = f"M{one['x']:g} {one['y']:g}Q{x:g} {y:g} {other['x']:g} {other['y']:g}"
        edge["subject"] = (near if by_window else with_terms)(selection, one["term"], other["term"])
        edge["topic"] = one["topic"] if one["topic"] == other["topic"] else None
        rows.append((one["word"], other["word"], edge["topic"], edge["documents"], edge["score"]))
    middles = (controls + centres[lines].mean(axis=1)) / 2
    corners = np.vstack([centres - sizes / 2, centres + sizes / 2, middles])
    low, high = corners.min(axis=0, initial=0) - _MARGIN, corners.max(axis=0, initial=0) + _MARGIN
    table = pd.DataFrame(rows, columns=["source", "target", "topic", "documents", "score"], dtype=object)
    return {
        "nodes": nodes,
        "edges": edges,
        "by_window": by_window,
        "frame": [*low.round().tolist(), *(high - low).round().tolist()],
        "table": Table("network", table, [edge["subject"] for edge in edges]),
    }


def _window_edges(selection: Selection) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The commonest edges of documents that are too few to have topics."""
    graph = union_graph(selection.view, selection.ids).visible().strongest(_WINDOW_EDGES)
    if graph.edges.is_empty():
        return pd.DataFrame(columns=["documents"], dtype=int), pd.DataFrame(columns=["source", "target", "score"])
    texts = graph.nodes["text"]
    terms = {
        "term": texts,
        "word": graph.nodes.get_column("word", default=texts),
        "documents": graph.nodes["documents"],
    }
    pairs = pd.DataFrame(graph.edges_named(texts).to_dict(as_series=False))
    nodes = pd.DataFrame({name: column.to_list() for name, column in terms.items()}).assign(topic=None)
    return nodes, pairs.assign(score=pairs["count"])


def _scaled(values: pd.Series, limits: tuple[float, float]) -> np.ndarray:
    """From the least to the greatest of some limits; their middle if all values are the same."""
    if values.nunique() < 2:
        return np.full(len(values), sum(limits) / 2)
    return np.interp(values, (values.min(), values.max()), limits).round(1)
