"""The most strongly tied pairs, and how people word them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import pandas as pd

from graphwords.analytics.choices import ASSOCIATIONS, LIMIT
from graphwords.analytics.context import places, readings
from graphwords.analytics.counts import READERS, counts_in, degree_sums
from graphwords.analytics.lookup import occurrences
from graphwords.analytics.neighbors import FEWEST_DOCUMENTS, strengths
from graphwords.analytics.rankings import best, relaxing, words
from graphwords.analytics.selection import Selection
from graphwords.db.order import in_order
from graphwords.db.view import View
from graphwords.settings import choose
from graphwords.threads import map_threads

_SAMPLE = 25  # documents, spread over those with the pair


def pairs(
    selection: Selection, by: str = "llr", *, min_documents: int | None = None, limit: int | None = LIMIT
) -> pd.DataFrame:
    """The most strongly tied pairs of terms in their usual order, each with its commonest `wording`."""
    view = selection.view
    choose("association", by, ASSOCIATIONS)
    selection.report()
    known = degree_sums(view, selection)

    def scored(fewest: int) -> pd.DataFrame:
        edges = counts_in(view, selection.members, "pairs", fewest)
        edges = edges[edges["documents"] >= fewest]
        first, second = (known.reindex(edges.index.get_level_values(end)) for end in (0, 1))
        return edges.assign(score=strengths(by, edges, first, second, known["degree_sum"].sum()))

    rows = best(relaxing(scored, FEWEST_DOCUMENTS[by], min_documents), limit)
    answer = usual_wordings(view, rows.index, selection.members).join(rows.reset_index(drop=True))
    answer.attrs["terms"] = list(rows.index)  # A pair's words may be phrases, and so cannot be told apart again.
    return answer[["pair", "score", "count", "documents", "wording"]]


def usual_wordings(view: View, edges: Iterable[tuple[str, str]], ids: frozenset[str]) -> pd.DataFrame:
    """For each edge its two words as a `pair`, in the order that most documents use, and its commonest `wording`."""
    edges = list(edges)
    wanted = defaultdict(list)
    for edge, found in zip(edges, map_threads(lambda edge: occurrences(view, *edge), edges, READERS), strict=True):
        members = in_order(ids.intersection(found))
        for name in members[:: len(members) // _SAMPLE + 1]:
            wanted[name].append(edge)
    seen: dict[tuple[str, str], Counter[tuple[str, str]]] = {edge: Counter() for edge in edges}
    for name, reading in readings(view, list(wanted)):
        for edge in wanted[name]:
            stretches = ((at.first, reading.text[at.start : at.end]) for at in places(view, reading, *edge))
            seen[edge].update({(first, _spelled(view, text)) for first, text in stretches})
    texts = sorted({text for edge in edges for text in edge})
    shown = dict(zip(texts, words(view, texts), strict=True))
    rows = []
    for edge in edges:
        leads = {end: sum(n for (first, _), n in seen[edge].items() if first == end) for end in edge}
        ordered = max(edge, edge[::-1], key=lambda ends: leads[ends[0]])
        wordings = sorted((-n, len(text), text) for (first, text), n in seen[edge].items() if first == ordered[0])
        rows.append((" ".join(shown[text] for text in ordered), wordings[0][2]))
    return pd.DataFrame(rows, columns=["pair", "wording"], dtype=str)


def _spelled(view: View, text: str) -> str:
    return " ".join((text.lower() if view.settings.lowercase else text).split())
