"""Questions about the stored topics: their sizes and quotes, a picture of them, and the terms that tie them."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from graphwords.analytics.breakdown import with_groups
from graphwords.analytics.calendar import named_period
from graphwords.analytics.columns import column_values
from graphwords.analytics.means import MEAN_COLUMNS, numbers_of, with_means
from graphwords.analytics.memo import per_view
from graphwords.analytics.search import row_limit, snippet
from graphwords.analytics.selection import Selection
from graphwords.analytics.wording import counted
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.topics.mirrors import Mirror, mirrors
from graphwords.topics.record import kept_topics

if TYPE_CHECKING:
    from graphwords.topics.matrix import TermMatrix

_TERMS_SHOWN = 8
_MIRRORS_NAMED = 5
_SPARE_QUOTES = 10  # for each quote after the first, since answers repeat
_TABLE_COLUMNS = ("topic", "name", "terms", "documents", "share", "quotes", "quote_ids", "change", *MEAN_COLUMNS)
_TOPICS_DRAWN = 10
_EDGES_A_TOPIC = 6


def topics(
    selection: Selection,
    *,
    across: str | None = None,
    shares: bool = False,
    mean: str | None = None,
    quotes: int | None = None,
    limit: int | None = None,
) -> pd.DataFrame:
    """A row for each kept topic with documents in the selection, the largest first; see `Corpus.topics`."""
    view = selection.view
    quotes = int(not across) if quotes is None else quotes
    kept, sizes = kept_topics(view.manifest), _sizes(selection)
    names, terms, shown = kept.names, _shown_terms(view), list(sizes)[: row_limit(limit)]
    rows = [(topic, names.get(topic, ""), list(terms[topic].values()), sizes[topic]) for topic in shown]
    table = pd.DataFrame(rows, columns=["topic", "name", "terms", "documents"])
    table["share"] = table["documents"] / selection.size
    if quotes:
        limit = row_limit(quotes + _SPARE_QUOTES * (quotes - 1))
        typical = {row["topic"]: row for row in view.read("topics/quotes", ids=_ids(selection), limit=limit)}
        quoted = [_quotes(view, typical[topic], terms[topic], quotes) for topic in shown]
        table["quotes"] = pd.Series([list(passages) for passages in quoted], dtype=object)
        table["quote_ids"] = pd.Series([list(passages.values()) for passages in quoted], dtype=object)
    members = [column_values(view, "topic")[topic] for topic in shown] if mean or across else []
    if mean:
        table = with_means(table, selection, mean, members)
    if across:
        table = with_groups(table, selection, members, across, shares, _TABLE_COLUMNS)
    without = table.attrs["without_topic"] = selection.size - sum(sizes.values())
    selection.report()
    if not kept.topics:
        note("There are no topics: too few documents are alike. `graphwords terms` still works.")
    else:
        more = f" Showing {len(shown)}; --limit shows more." * (len(shown) < len(sizes))
        note("%s; %s with none.%s", counted(len(sizes), "topic"), counted(without), more)
    for sentence in kept.cautions():
        note(sentence)
    _report_mirrors([mirror for mirror in mirrors(view, kept.mirrored or ()) if mirror.topic in shown])
    return table


def check_listing(across: str | None, shares: bool, quotes: int | None, limit: int | None, **_: Any) -> None:
    if quotes is not None and quotes < 0:
        raise InputError(f"--quotes must be 0 or more, not {quotes}.")
    if shares and not across:
        raise InputError("--shares changes the cells of a cross-table; add --across COLUMN.")
    row_limit(limit)


def check_across(selection: Selection, across: str | None, mean: str | None) -> None:
    """Raise what a listing of this selection would, for an unknown value or column."""
    if selection.size and across:
        named_period(selection.view, across)
    if mean:
        numbers_of(selection.view, mean)


def _report_mirrors(found: list[Mirror]) -> None:
    for column in dict.fromkeys(mirror.column for mirror in found):
        cases = [f"{topic} ({column}={value})" for topic, name, value in found if name == column]
        listed = ", ".join(cases[:_MIRRORS_NAMED]) + f" and {len(cases) - _MIRRORS_NAMED} more" * (
            len(cases) > _MIRRORS_NAMED
        )
        subject = "Topic %s mirrors" if len(cases) == 1 else "Topics %s mirror"
        note(subject + " the column %s, and may say no more than it does.", listed, column)


def _shown_terms(view: View) -> dict[int, dict[str, str]]:
    """Each topic's first terms that are still there and visible, with the words to show for them."""
    topics = kept_topics(view.manifest).topics
    found = view.read("topics/words", terms=[term for topic in topics for term in topic.terms])
    words = {row["term"]: row["word"] for row in found}
    visible = {topic.number: [term for term in topic.terms if term in words][:_TERMS_SHOWN] for topic in topics}
    return defaultdict(dict, {number: {term: words[term] for term in terms} for number, terms in visible.items()})


def _sizes(selection: Selection) -> dict[int, int]:
    """How many of the selection's documents each topic has, if any; the largest first."""
    return {row["topic"]: row["documents"] for row in selection.view.read("topics/sizes", ids=_ids(selection))}


def _ids(selection: Selection) -> list[str] | None:
    return None if selection.is_whole else list(selection.members)


@per_view
def topic_terms(view: View) -> dict[int, list[dict]]:
    """Each topic's terms in the network, as rows of term, word and documents, the most telling first."""
    terms = defaultdict(list)
    for row in view.read("topics/terms"):
        terms[row["topic"]].append(row)
    return dict(terms)


def _quotes(view: View, typical: dict[str, Any], terms: Collection[str], wanted: int) -> dict[str, str]:
    """Different passages of a topic's most typical documents, and each one's document."""
    quotes: dict[str, str] = {}
    for name, text in zip(typical["ids"], typical["texts"], strict=True):
        if len(quotes) < wanted:
            quotes.setdefault(snippet(view.tokenizer, text, terms), name)
    return quotes


@per_view
def _term_matrix(view: View) -> "TermMatrix":
    from graphwords.topics.matrix import read_term_matrix

    return read_term_matrix(view)


def topical_terms(view: View, selection: Selection) -> pd.DataFrame:
    """Each term's summed G2 over its significant pairs in a selection: term, score, documents; the highest first."""
    from graphwords.topics.associations import FEWEST_DOCUMENTS, significant_pairs

    held = _term_matrix(view)
    matrix = held.of(selection.members)
    pairs = significant_pairs(matrix, FEWEST_DOCUMENTS)
    scores = pairs.sums(pairs.g2 * pairs.beyond_length, len(held.terms))
    table = pd.DataFrame({"term": held.words, "score": scores, "documents": matrix.sum(axis=0)})
    return table[scores > 0].sort_values(["score", "term"], ascending=[False, True], ignore_index=True)


class _Edge(NamedTuple):
    rank: float  # the lowest is drawn first: strong and common, since the strongest pairs are rare names
    source: str
    target: str
    score: float
    documents: int


def picture(selection: Selection, edges: int = 60) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Nodes (term, word, documents, topic) and at most `edges` edges (source, target, score, documents).

    The largest topics take turns to grow a tree from their most telling term; any edges left over join drawn terms.
    A topic of one term is a node without edges. In a selection, all the numbers are its own.
    """
    view = selection.view
    terms = topic_terms(view)
    nodes = {row["term"]: row for rows in terms.values() for row in rows}
    held, found = _counts_in(view, selection, nodes)
    inside = defaultdict(list)
    for edge in found:
        if nodes[edge.source]["topic"] == nodes[edge.target]["topic"]:
            inside[edge.source].append(edge)
            inside[edge.target].append(edge)
    largest = list(_sizes(selection))[: max(min(_TOPICS_DRAWN, edges // 2), edges // _EDGES_A_TOPIC, 1)]
    candidates = ([row["term"] for row in terms.get(topic, ()) if held[row["term"]]] for topic in largest)
    roots = [next(filter(inside.get, texts), texts[0]) for texts in candidates if texts]
    turns = chain.from_iterable(zip_longest(*(_tree(root, inside) for root in roots)))
    chosen = list(islice(filter(None, turns), edges))
    drawn = dict.fromkeys([*roots, *(end for edge in chosen for end in (edge.source, edge.target))])
    others = sorted(edge for edge in set(found) - set(chosen) if edge.source in drawn and edge.target in drawn)
    return (
        pd.DataFrame(
            [(term, nodes[term]["word"], held[term], nodes[term]["topic"]) for term in drawn],
            columns=["term", "word", "documents", "topic"],
        ),
        pd.DataFrame([edge[1:] for edge in (chosen + others)[:edges]], columns=list(_Edge._fields[1:])),
    )


def _counts_in(view: View, selection: Selection, nodes: dict[str, dict]) -> tuple[dict[str, int], list[_Edge]]:
    """The documents of each term, and the stored edges between these terms that the selection has."""
    stored = view.read("topics/edges")[0]
    held = {term: row["documents"] for term, row in nodes.items()}
    if not selection.is_whole:
        whole = _term_matrix(view)
        matrix, column = whole.of(selection.members), {term: place for place, term in enumerate(whole.terms)}
        shared = (matrix.T @ matrix).toarray()
        held = dict(zip(whole.terms, shared.diagonal().tolist(), strict=True))
        sources, targets = ([column[term] for term in stored[end]] for end in ("sources", "targets"))
        stored["documents"] = shared[sources, targets].tolist()
    edges = []
    for source, target, both in zip(stored["sources"], stored["targets"], stored["documents"], strict=True):
        if both > 1 and source in nodes and target in nodes:
            score = float(both / np.sqrt(held[source] * held[target]))
            edges.append(_Edge(-score * both**0.5, source, target, score, both))
    return held, edges


def _tree(root: str, edges: dict[str, list[_Edge]]) -> Iterator[_Edge]:
    """Prim's algorithm, an edge at a time."""
    reached, frontier = {root}, sorted(edges[root])
    while frontier:
        edge = heapq.heappop(frontier)
        for end in {edge.source, edge.target} - reached:
            reached.add(end)
            yield edge
            for further in edges[end]:
                heapq.heappush(frontier, further)
