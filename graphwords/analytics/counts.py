"""Counting terms and pairs in any documents, in the cheapest of three ways that all give the same counts.

The collection's graph and the labels' graphs hold their counts. For a few other documents, the server adds up their
graphs. For many, they are counted again in the texts.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from graphwords.analytics.columns import column_values
from graphwords.analytics.lookup import hidden_terms, texts_of
from graphwords.analytics.memo import per_view
from graphwords.analytics.selection import Selection, held_out, select, stored_size
from graphwords.db.view import View
from graphwords.graph.tallies import tally_edges, tally_terms
from graphwords.text.light import LightTokenizer
from graphwords.threads import map_threads, together

READERS = 4
# From so many nodes in the documents' graphs, reading their texts again is quicker than adding the graphs up.
_MANY_NODES = {"terms": 100_000, "pairs": 10_000}
_LARGE_STORE = 1_000_000  # nodes
_KEYS = {"terms": ["text"], "pairs": ["source", "target"]}
_GRAPHS_A_READ = {"terms": 2_000, "pairs": 250}  # bounds what the server holds at once
_TEXTS_A_GRAPH = 50_000  # bounds what this process holds at once
_WIDEST_WINDOW = 20  # past this, a text has far more pairs of places than its graph has edges


@per_view
def counts_in(view: View, ids: frozenset[str], unit: str, fewest: int = 1) -> pd.DataFrame:
    """The `documents` and `count` of each visible term, or pair, in some documents, indexed by stored text.

    `unit` is "terms" or "pairs". One that is in under `fewest` documents of the collection graph may be missing.
    """
    training = select(view)
    if held_out(view).isdisjoint(ids):
        if len(ids) == training.size:
            parts = READERS if unit == "pairs" else 1
            read = partial(view.read, f"groups/{unit}_in_collection", fewest=fewest, parts=parts)
            return pd.concat(map_threads(lambda part: table(read(part=part)[0], _KEYS[unit]), range(parts), parts))
        for label in _labels_of_size(view, len(ids)):
            if ids.issubset(column_values(view, "label")[label]):
                return table(view.read(f"groups/{unit}_in_label", label=label)[0], _KEYS[unit])
        if 3 * len(ids) > 2 * training.size:
            whole = counts_in(view, training.members, unit, fewest)
            rest = whole - counts_in(view, training.members - ids, unit, fewest).reindex(whole.index, fill_value=0)
            return rest[rest["documents"] > 0]
    rows = _added_up(view, ids, unit)[["documents", "count"]]
    # Looking up each batch's terms to see if they are hidden would double the server's work.
    return rows[~rows.index.isin(hidden_terms(view))] if unit == "terms" else rows


@per_view
def degree_sums(view: View, selection: Selection) -> pd.DataFrame:
    """Each term's `documents`, and its `degree_sum`: its degrees in their graphs, added up. Hidden terms too."""
    if selection.is_whole:
        return table(view.read("terms/degree_sums")[0], _KEYS["terms"])
    return _added_up(view, selection.members, "terms")[["documents", "degree_sum"]]


def prepare_to_count(view: View) -> None:
    """Work for the time in which a large store finds a selection's documents."""
    if stored_size(view)["nodes"] >= _LARGE_STORE:
        LightTokenizer(view.settings).prepare()


def table(lists: dict[str, list[Any]], keys: Sequence[str]) -> pd.DataFrame:
    """Parallel lists of counts as a table, indexed by those that hold texts."""
    columns = {
        name: pd.Series(cells, dtype=str) if name in keys else np.array(cells, np.int64)
        for name, cells in lists.items()
    }
    return pd.DataFrame(columns).set_index(list(keys))


@per_view
def _labels_of_size(view: View, size: int) -> list[str]:
    (labels,) = view.read("weights/labels")
    return [name for name, documents in zip(labels["owners"], labels["documents"], strict=True) if documents == size]


@per_view
def _added_up(view: View, ids: frozenset[str], unit: str) -> pd.DataFrame:
    """Counts of all terms, or of visible pairs, taken in batches of documents."""
    settings, stored = view.settings, stored_size(view)
    likely_nodes = len(ids) * stored["nodes"] / max(stored["documents"], 1)
    # These options make counting in the texts slow.
    is_slow_to_read = settings.cleans or settings.token_pattern
    if likely_nodes < _MANY_NODES[unit] or is_slow_to_read or settings.window > _WIDEST_WINDOW:
        count, size, threads = _from_graphs, _GRAPHS_A_READ[unit], READERS
    else:
        count, size, threads = _from_texts, _TEXTS_A_GRAPH, 1
    listed, batches = sorted(ids), len(ids) // size + 1
    parts = map_threads(lambda first: count(view, listed[first::batches], unit), range(batches), threads)
    return pd.concat(parts).groupby(_KEYS[unit], sort=False).sum() if batches > 1 else parts[0]


def _from_graphs(view: View, ids: list[str], unit: str) -> pd.DataFrame:
    return table(view.read(f"groups/{unit}_in_documents", ids=ids)[0], _KEYS[unit])


def _from_texts(view: View, ids: list[str], unit: str) -> pd.DataFrame:
    tokenizer = LightTokenizer(replace(view.settings, edge_weight=None, embeddings=None))
    texts, _ = together(partial(texts_of, view, ids), tokenizer.prepare)
    tokens = tokenizer.encode(texts, n_jobs=1)
    terms, edges = pd.Index(tokens.terms, dtype=str, name="text"), tally_edges(tokens, view.settings)
    ends = np.divmod(edges.keys, max(len(terms), 1))
    if unit == "terms":
        nodes = tally_terms(tokens)
        sums = np.add(*(np.bincount(end, edges.documents, len(terms)) for end in ends))
        columns = {"documents": nodes.documents, "count": nodes.counts, "degree_sum": sums[nodes.keys]}
        return pd.DataFrame(columns, terms[nodes.keys], dtype=np.int64)
    shown = ~terms.isin(hidden_terms(view))
    kept = shown[ends[0]] & shown[ends[1]]
    index = pd.MultiIndex([terms, terms], [end[kept] for end in ends], names=_KEYS[unit], verify_integrity=False)
    return pd.DataFrame({"documents": edges.documents[kept], "count": edges.counts[kept]}, index, dtype=np.int64)
