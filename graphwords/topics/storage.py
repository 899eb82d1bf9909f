"""Reading what topics are found from, and keeping the stored topics whole as the corpus changes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from graphwords.db.view import View
from graphwords.notes import note
from graphwords.progress import progress
from graphwords.queries import cypher
from graphwords.topics.mirrors import mirrors
from graphwords.topics.record import KeptTopics, Network, Topic, kept_topics, write_topic_nodes

if TYPE_CHECKING:
    from graphwords.meaning.neighbours import Links
    from graphwords.topics.centres import Description

Contents = list[tuple[str, Iterable[Any]]]
"""The names of statements, each with its `$rows`."""

_ROWS_AT_ONCE = 10_000
LINKED_AT_ONCE = 4_000  # documents whose edges go in one transaction, which must fit a small heap
_CANDIDATES = 5_000


def settle(view: View) -> None:
    """Bring what hangs on the topics up to date. No document moves. The caller is the writer, in state RANKING."""
    kept = kept_topics(view.manifest)
    if has_other_vectors := _has_other_vectors(view, kept):
        _link_anew(view)
    if has_other_vectors or not kept.is_described:
        _describe(view, kept)
    if ids := waiting(view):
        _place(view, kept, ids)
    if kept.network == Network.MISSING:
        write_network(view, kept)
    columns = ["label", *view.manifest.columns]
    if kept.mirrored is None or kept.columns_seen < len(columns):
        kept.mirrored, kept.columns_seen = sorted({mirror.column for mirror in mirrors(view, columns)}), len(columns)
    kept.into(view.manifest)


def waiting(view: View) -> list[str]:
    """The new and rewritten documents that have not been offered a topic yet."""
    return view.read("topics/unplaced")[0]["ids"]


def give_no_topic(view: View, ids: Iterable[str]) -> None:
    _write(view, "topics/write_documents", [(name, None, None) for name in ids])


def read_texts(view: View, ids: Sequence[str]) -> list[str]:
    texts: dict[str, str] = {}
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        [found] = view.read("selection/texts", ids=list(ids[start : start + _ROWS_AT_ONCE]))
        texts.update(zip(found["ids"], found["texts"], strict=True))
    return [texts[name] for name in ids]


def hidden_terms(view: View) -> frozenset[str]:
    return frozenset(view.read("terms/hidden")[0]["terms"])


def read_descriptions(view: View) -> "dict[int, Description]":
    return {row["number"]: json.loads(row["description"]) for row in view.read("topics/descriptions")}


def vectors_of(view: View, ids: Sequence[str], needed: np.ndarray) -> np.ndarray | None:
    """A row for each document, with zeros where it is not `needed`. None if one that is needed has no vector."""
    from graphwords.vectors import read_vectors

    found, rows = read_vectors(view, [ids[row] for row in np.flatnonzero(needed).tolist()])
    if not found or len(found) < needed.sum():
        return None
    vectors = np.zeros((len(ids), rows.shape[1]), np.float32)
    vectors[needed] = rows
    return vectors


def member_rows(ids: Iterable[str], topics: np.ndarray, typical: np.ndarray) -> tuple[str, list[Any]]:
    rows = zip(ids, topics.tolist(), typical.tolist(), strict=True)
    return "topics/write_documents", [(name, topic, fit) if topic else (name, None, None) for name, topic, fit in rows]


def description_rows(descriptions: "Mapping[int, Description]") -> tuple[str, list[Any]]:
    return "topics/write_descriptions", [(number, json.dumps(centres)) for number, centres in descriptions.items()]


def link_rows(links: "Links", sources: Sequence[str], targets: Sequence[str]) -> tuple[str, list[Any]]:
    rows: dict[str, tuple[list[str], list[float]]] = {}
    scores = links.scores.astype(np.float64).round(4).tolist()
    for source, target, score in zip(links.sources.tolist(), links.targets.tolist(), scores, strict=True):
        if score > 0 and sources[source] != targets[target]:
            others, their_scores = rows.setdefault(sources[source], ([], []))
            others.append(targets[target])
            their_scores.append(score)
    return "topics/write_similar", [(name, *lists) for name, lists in rows.items()]


def write_network(view: View, kept: KeptTopics) -> None:
    """Store the ASSOCIATED edges of today's documents, and for each term the topic that it tells of most."""
    from graphwords.topics.associations import associated, term_topics
    from graphwords.topics.matrix import read_term_matrix

    held = read_term_matrix(view)
    matrix = held.cells[held.counted]
    found = associated(matrix)
    sources, targets = ([held.terms[end] for end in ends.tolist()] for ends in found[:2])
    edges = _by_ends(sources, targets, found.scores.tolist(), found.documents.tolist())
    stored = _by_ends(**view.read("topics/edges")[0])
    old = {row["term"]: row["topic"] for row in view.read("topics/terms")}
    topics = term_topics(matrix, held.stored_topics[held.counted]).tolist() if held.terms else []
    new = dict.fromkeys(old, 0) | dict(zip(held.terms, topics, strict=True))
    _write(view, "topics/delete_edges", [ends for ends in stored if ends not in edges])
    _write(view, "topics/write_edges", [(*ends, *row) for ends, row in edges.items() if stored.get(ends) != row])
    _write(view, "topics/write_terms", [(term, new[term] or None) for term in new if new[term] != old.get(term, 0)])
    kept.network = Network.CURRENT


def _has_other_vectors(view: View, kept: KeptTopics) -> bool:
    """Whether the documents now all have vectors, and not those that the descriptions were made from."""
    if not (kept.meaning and kept.topics) or kept.encoder == view.manifest.encoder:
        return False
    from graphwords.vectors import are_kept

    return are_kept(view)


def _link_anew(view: View) -> None:
    """Replace the SIMILAR edges, whose scores are another encoder's. Waiting documents get theirs when placed."""
    from graphwords.meaning.neighbours import neighbours
    from graphwords.topics.matrix import read_members
    from graphwords.vectors import read_vectors

    everyone, _, counted = read_members(view)
    unplaced = set(waiting(view))
    ids, vectors = read_vectors(
        view, [everyone[row] for row in np.flatnonzero(counted) if everyone[row] not in unplaced]
    )
    _write(view, "topics/delete_similar", everyone, LINKED_AT_ONCE)
    _write(view, *link_rows(neighbours(vectors), ids, ids), LINKED_AT_ONCE)


def _describe(view: View, kept: KeptTopics) -> None:
    """Make each topic's terms and description anew from its documents, and name it if it has no name."""
    from graphwords.topics.finding import describe_topics
    from graphwords.topics.matrix import read_members

    everyone, topics, counted = read_members(view)
    released: dict[int, list[str]] = {}
    if not kept.last_number and topics.any():  # Version 0.1.0 stored numbers alone.
        kept.topics = [Topic(number) for number in np.unique(topics[topics > 0]).tolist()]
        kept.last_number = int(topics.max())
        kept.start_counting(topics[counted])
        for row in view.read("topics/terms"):
            released.setdefault(row["topic"], []).append(row["term"])
    ids, topics = [everyone[row] for row in np.flatnonzero(counted)], topics[counted]
    vectors = vectors_of(view, ids, topics > 0) if kept.meaning else None
    with progress("Describing topics"):
        found, typical = (
            describe_topics(topics, read_texts(view, ids), view.tokenizer, hidden_terms(view), vectors)
            if topics.any()
            else ({}, topics)
        )
    for topic in kept.topics:
        if new := found.get(topic.number):
            kept.describe(topic, new.name, released.get(topic.number, new.terms))
        else:
            kept.describe(topic, "", [])
    rows = np.flatnonzero(topics)
    _write(view, *member_rows((ids[row] for row in rows), topics[rows], typical[rows]))
    kept.is_described, kept.encoder = True, None if vectors is None else view.manifest.encoder
    descriptions = {number: found[number].description if number in found else [] for number in kept.names}
    _commit(view, kept, [description_rows(descriptions)])


def _place(view: View, kept: KeptTopics, ids: list[str]) -> None:
    """Give new documents a topic or none. Those that lack the vector for it go on waiting."""
    from graphwords.meaning.neighbours import neighbours
    from graphwords.topics.finding import assign_topics
    from graphwords.vectors import read_vectors

    if kept.encoder and kept.encoder != view.manifest.encoder:
        return
    descriptions, hidden = read_descriptions(view), hidden_terms(view)
    others: tuple[list[str], np.ndarray] | None = None
    with progress("Placing documents in topics", len(ids)) as advance:
        for start in range(0, len(ids), _CANDIDATES):
            batch, vectors = ids[start : start + _CANDIDATES], None
            if kept.encoder:
                batch, vectors = read_vectors(view, batch)
            if not batch:
                continue
            topics, typical = assign_topics(descriptions, read_texts(view, batch), view.tokenizer, hidden, vectors)
            contents: Contents = [member_rows(batch, topics, typical)]
            if vectors is not None:
                # Reading every vector would make a small load cost as much as a refit.
                near = {"topics": np.unique(topics).tolist(), "limit": _CANDIDATES}
                others = others or read_vectors(view, view.read("topics/candidates", **near)[0]["ids"])
                contents += [link_rows(neighbours(others[1], vectors), batch, others[0])] if others[0] else []
            kept.arrived += len(batch)
            kept.unplaced += int((topics == 0).sum())
            _commit(view, kept, contents)
            advance(len(batch))
    for sentence in kept.refit_advice():
        note(sentence)


def _commit(view: View, kept: KeptTopics, contents: Contents) -> None:
    with view.database.transaction() as transaction:
        for query, rows in contents:
            transaction.run(cypher(query), rows=rows)
        write_topic_nodes(transaction.run, kept)
        kept.into(view.manifest).save(transaction.run, view.manifest.state)


def _by_ends(
    sources: list[str], targets: list[str], scores: list[float], documents: list[int]
) -> dict[tuple[str, str], tuple[float, int]]:
    return dict(zip(zip(sources, targets, strict=True), zip(scores, documents, strict=True), strict=True))


def _write(view: View, query: str, rows: Sequence[Any], at_once: int = _ROWS_AT_ONCE) -> None:
    for start in range(0, len(rows), at_once):
        view.database.write(cypher(query), rows=rows[start : start + at_once])
