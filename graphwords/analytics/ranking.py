"""Computing the scores of stored graphs, and keeping them current."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphwords.analytics.engines import PROJECTIONS, StoredGraphs, gds_scores, kernel_scores
from graphwords.analytics.view import View
from graphwords.db import Database
from graphwords.db.columns import store_degrees, store_property
from graphwords.db.state import State
from graphwords.errors import InputError, MissingGdsError
from graphwords.graph import limits
from graphwords.progress import progress
from graphwords.queries import cypher
from graphwords.settings import ENGINES, RANKED, SCOPES, choose
from graphwords.threads import chunks, offsets_of

_NODE_LABELS = {"document": "DocumentTerm", "label": "LabelTerm", "collection": "Term"}
# GDS's closeness takes time in the square of a projection's nodes, however small its graphs.
_NODES_A_PROJECTION = 8_000
_NODES_A_PULL = 50_000


def check_engine(database: Database | None, engine: str) -> None:
    choose("engine", engine, ENGINES)
    if database and engine == "gds" and not database.has_gds:
        raise MissingGdsError(
            f"{database.name} has no Graph Data Science plugin. Install it, or leave out --engine gds: "
            "the local engine gives the same numbers."
        )


def rank(view: View, scope: str, centralities: Sequence[str], engine: str) -> int:
    """Score every graph of a scope, keep the scores current from now on, and count the nodes scored."""
    choose("scope", scope, SCOPES)
    for centrality in centralities:
        choose("centrality", centrality, RANKED)
    check_engine(view.database, engine)
    nodes = _score(view, scope, centralities, engine, everything=True)
    # Only now are they kept: a ranking that someone gave up on is not forced on the next command.
    view.record.scores[scope] = [name for name in RANKED if name in (*view.record.scores[scope], *centralities)]
    view.record.save(view.database.write, State.READY)
    return nodes


def forget(view: View, scope: str, centralities: Sequence[str]) -> None:
    """Stop keeping scores, and remove them."""
    choose("scope", scope, SCOPES)
    for centrality in centralities:
        choose("centrality to forget", centrality, RANKED[1:])
        if (scope, centrality) == ("collection", "pagerank"):
            raise InputError("The collection's PageRank is always kept, since `terms` ranks by it.")
    view.record.scores[scope] = [name for name in view.record.scores[scope] if name not in centralities]
    view.record.save(view.database.write, State.READY)
    for centrality in centralities:
        view.database.write(cypher("ranking/forget"), kind=_NODE_LABELS[scope], name=centrality)


def refresh(view: View, engine: str) -> None:
    """Compute the kept scores that a write left out of date."""
    for scope in ("document", "label"):
        _score(view, scope, view.record.scores[scope], engine, everything=False)
    if view.record.stale:
        _score(view, "collection", view.record.stale, engine, everything=True)
        view.record.stale = []


def collection_graph(view: View) -> tuple[StoredGraphs, np.ndarray]:
    """The collection graph, and the nodes of the terms that only test documents hold."""
    [found] = view.read("ranking/collection")
    return StoredGraphs.of([found["nodes"]], is_collection=True), np.array(found["outside"], np.int64)


def _score(view: View, scope: str, centralities: Sequence[str], engine: str, everything: bool) -> int:
    with_gds = engine == "gds" or (engine == "auto" and scope != "document" and view.database.has_gds)
    run, nodes = view.database.write, 0
    for graphs in _batches(view, scope, centralities, with_gds, everything):
        if not len(graphs.nodes):
            continue
        if with_gds:
            if not nodes:
                run(cypher("ranking/release"), start=PROJECTIONS)  # those of a command that was killed
            if "degree" in centralities:
                store_degrees(run, graphs.nodes, view.settings)
            others = [name for name in centralities if name != "degree"]
            scores = gds_scores(view, graphs, others) if others else {}
        else:
            scores = kernel_scores(
                view, graphs, [name for own in centralities for name in view.settings.properties(own)]
            )
        for name, values in scores.items():
            store_property(run, name, graphs.nodes, values)
        nodes += len(graphs.nodes)
    return nodes


def _batches(
    view: View, scope: str, centralities: Sequence[str], with_gds: bool, everything: bool
) -> Iterator[StoredGraphs]:
    """The graphs to score, a batch at a time. Each batch is marked as ranked once the caller has had it."""
    closeness = "closeness" in centralities
    if scope == "collection":
        graph, outside = collection_graph(view)
        limits.refuse_large_closeness(
            np.diff(graph.offsets) * closeness, limits.MOST_GRAPH_TERMS, lambda _: "The corpus"
        )
        for name in (name for centrality in centralities for name in view.settings.properties(centrality)):
            store_property(
                view.database.write, name, outside, np.zeros(len(outside), int if "degree" in name else float)
            )
        with progress("Ranking the collection"):
            yield graph
        return
    [found] = view.read("ranking/owners", kind=scope.title(), all=everything)
    owners, sizes = found["owners"], np.array(found["sizes"], np.int64)
    of_documents = limits.MOST_GDS_DOCUMENT_TERMS if with_gds else limits.MOST_DOCUMENT_TERMS
    limit = of_documents if scope == "document" else limits.MOST_GRAPH_TERMS
    limits.refuse_large_closeness(sizes * closeness, limit, lambda index: f"The {scope} {found['names'][index]}")
    if not owners:
        return
    with progress(f"Ranking {scope}s", len(owners)) as advance:
        for first, last in chunks(offsets_of(sizes + 1), _NODES_A_PROJECTION if with_gds else _NODES_A_PULL):
            yield StoredGraphs.of([row["nodes"] for row in view.read("ranking/members", owners=owners[first:last])])
            view.database.write(cypher("ranking/ranked"), owners=owners[first:last])
            advance(last - first)
