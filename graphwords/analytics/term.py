"""All about one term."""

from typing import Any

import numpy as np
import pandas as pd

from graphwords.analytics.columns import column_values
from graphwords.analytics.lookup import find_term, occurrences
from graphwords.analytics.neighbors import associates
from graphwords.analytics.selection import Selection
from graphwords.db.view import View
from graphwords.graph.label_weight import label_weight
from graphwords.notes import note
from graphwords.threads import together

_LISTED = 10


def term(selection: Selection, term: str, *, limit: int | None = _LISTED) -> pd.DataFrame:
    """One row: a term's counts, its scores in the collection graph, ICW, LW, and lists of labels and neighbours.

    The labels are those where the largest share of documents has the term. `limit` bounds both lists.
    """
    view = selection.view
    found = find_term(view, term)
    selection.report()
    degree = "strength" if view.settings.edge_weight else "degree"
    near, scores, labels = together(
        lambda: associates(view, selection, found.text, "llr", None, limit)["term"].tolist(),
        lambda: view.read("terms/scores", term=found.text, degree=degree)[0],
        lambda: view.read("terms/labels", term=found.text, degree=degree),
    )
    if selection.is_whole:
        count, documents = found.occurrences, found.documents
        held = {row["label"]: (row["documents"], row["size"]) for row in labels}
    else:
        counts = selection.among(occurrences(view, found.text))
        count, documents = sum(counts.values()), len(counts)
        members = {label: selection.members.intersection(ids) for label, ids in column_values(view, "label").items()}
        held = {label: (len(ids.intersection(counts)), len(ids)) for label, ids in members.items()}
        note("Centralities, ICW and LW are those of the whole collection.")
    ranked = sorted((-holding / size, label, holding) for label, (holding, size) in held.items() if holding)[:limit]
    row = {"term": found.word, "count": count, "documents": documents, "share": documents / (selection.size or 1)}
    kept = ("degree", "in_degree", "out_degree", "strength", "pagerank", "closeness", "topic")
    row |= {name: scores["properties"][name] for name in kept if name in scores["properties"]}
    row |= {"icw": scores["icw"], "lw": _label_weight(view, labels, degree) if found.documents else None}
    row |= {"hidden": found.hidden, "labels": [label for _, label, _ in ranked]}
    return pd.DataFrame([row | {"label_documents": [holding for *_, holding in ranked], "neighbors": near}])


def _label_weight(view: View, labels: list[dict[str, Any]], degree: str) -> float:
    values = np.array([row["centrality"] for row in labels] or [0.0], float)
    least = min(values[values > 0], default=0.0)
    # Finding the least centrality of all takes a scan, and it can matter only to a term that is rare elsewhere.
    if values.sum() - values.max() < least * (len(values) - 1):
        least = view.read("terms/least_label_centrality", degree=degree)[0]["centrality"]
    return label_weight(values.max(keepdims=True), values.sum(keepdims=True), len(values), least).item()
