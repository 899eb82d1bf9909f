"""How strongly two terms are tied, and the neighbours of one."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from graphwords.analytics.choices import ASSOCIATIONS, LIMIT
from graphwords.analytics.counts import degree_sums, prepare_to_count, table
from graphwords.analytics.lookup import find_term
from graphwords.analytics.memo import per_view, reading_ahead
from graphwords.analytics.rankings import best, named, relaxing
from graphwords.analytics.selection import Selection
from graphwords.db.view import View
from graphwords.notes import note
from graphwords.settings import choose
from graphwords.statistics import npmi, signed_g2
from graphwords.threads import together

FEWEST_DOCUMENTS = {"llr": 2, "count": 1, "npmi": 5, "jaccard": 2}


def neighbors(
    selection: Selection, term: str, by: str = "llr", *, min_documents: int | None = None, limit: int | None = LIMIT
) -> pd.DataFrame:
    """The terms most strongly tied to one, with the `count` and the `documents` of the edge to each."""
    view = selection.view
    choose("association", by, ASSOCIATIONS)
    found = find_term(view, term)
    with reading_ahead(view, *[prepare_to_count] * (not selection.is_whole)):
        selection.report()
    answer = associates(view, selection, found.text, by, min_documents, limit)
    if answer.empty:
        note("%r shares no window with a visible term in enough of these documents.", found.word)
    return answer


def associates(
    view: View, selection: Selection, term: str, by: str, min_documents: int | None, limit: int | None
) -> pd.DataFrame:
    """`neighbors` of a stored term."""

    def scored(fewest: int) -> pd.DataFrame:
        edges, centre, total = _surroundings(view, selection, term, fewest)
        others = edges[["degree_sum", "holders"]].rename(columns={"holders": "documents"})
        return edges.assign(score=strengths(by, edges, centre, others, total))

    rows = relaxing(scored, FEWEST_DOCUMENTS[by], min_documents)
    return named(view, best(rows, limit), ("score", "count", "documents"))


def strengths(by: str, edges: pd.DataFrame, first: pd.DataFrame, second: pd.DataFrame, total: int) -> ArrayLike:
    """A score for each edge, from its two ends' `degree_sum` and `documents`, and the `total` of all degree sums."""
    both = edges["documents"].to_numpy()
    if by == "count" or edges.empty:
        return edges["count"].to_numpy(np.int64 if by == "count" else np.float64)
    if by == "jaccard":
        return both / (first["documents"].to_numpy() + second["documents"].to_numpy() - both)
    return (npmi if by == "npmi" else signed_g2)(
        both, first["degree_sum"].to_numpy(), second["degree_sum"].to_numpy(), total
    )


def edges_in_documents(view: View, selection: Selection, term: str, side: str = "both") -> pd.DataFrame:
    """The `count` and `documents` of a term's edges, by the other end, which may be `hidden`."""
    return table(
        view.read("terms/neighbors_in_documents", term=term, ids=list(selection.members), side=side)[0], ["text"]
    )


def _surroundings(view: View, selection: Selection, term: str, fewest: int) -> tuple[pd.DataFrame, pd.DataFrame, int]:
    """The edges to visible terms with each one's `degree_sum` and `holders`, the term's counts, and the total."""
    # A directed pair's two edges can share documents, which only the documents' own graphs can tell.
    if selection.is_whole and not view.settings.directed:
        (lists,), total = together(lambda: view.read("terms/neighbors", term=term, fewest=fewest), lambda: _total(view))
        centre = pd.DataFrame([lists.pop("centre")])
        return table(lists, ["text"]), centre, total
    edges, known = together(lambda: edges_in_documents(view, selection, term), lambda: degree_sums(view, selection))
    edges = edges[(edges["documents"] >= fewest) & (edges["hidden"] == 0)]
    return edges.join(known.rename(columns={"documents": "holders"})), known.reindex([term]), known["degree_sum"].sum()


@per_view
def _total(view: View) -> int:
    return view.read("terms/total_degree")[0]["total"]
