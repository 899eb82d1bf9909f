"""A refit, a merge and a split. Each changes `kept`, and gives the rows that make the database agree with it."""

from collections.abc import Collection, Sequence

import numpy as np

from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.progress import progress
from graphwords.topics.centres import merged
from graphwords.topics.finding import assign_topics, describe_topics, find_topics, nearest_topics, split_topic
from graphwords.topics.identity import renumber
from graphwords.topics.matrix import read_members
from graphwords.topics.record import KeptTopics, Topic
from graphwords.topics.storage import (
    LINKED_AT_ONCE,
    Contents,
    description_rows,
    hidden_terms,
    link_rows,
    member_rows,
    read_descriptions,
    read_texts,
    vectors_of,
)


def refit(view: View, kept: KeptTopics, chosen: Collection[str], counting: Collection[str]) -> Contents:
    """Find topics in the `counting` documents. The rest of the `chosen` join them, and no other document has one."""
    everyone, before, _ = read_members(view)
    fitted = np.array([name in counting for name in everyone], bool)
    joining = np.array([name in chosen for name in everyone], bool) & ~fitted
    ids, hidden = [everyone[row] for row in np.flatnonzero(fitted)], hidden_terms(view)
    vectors = vectors_of(view, ids, np.ones(len(ids), bool)) if kept.meaning else None
    with progress("Finding topics"):
        found = find_topics(
            read_texts(view, ids), view.tokenizer, hidden, vectors, resolution=kept.resolution, number=kept.number
        )
    earlier = kept.names
    numbers = renumber(kept, before[fitted], found.documents, {n: topic.terms for n, topic in found.topics.items()})
    new = {int(numbers[group]): topic for group, topic in found.topics.items()}
    for topic in kept.topics:
        kept.describe(topic, new[topic.number].name, new[topic.number].terms)
    descriptions = {number: topic.description for number, topic in new.items()}
    topics, typical = np.zeros(len(everyone), np.int64), np.zeros(len(everyone))
    topics[fitted], typical[fitted] = numbers[found.documents], found.typical
    if others := [everyone[row] for row in np.flatnonzero(joining)]:
        theirs = vectors_of(view, others, np.ones(len(others), bool)) if kept.meaning else None
        texts = read_texts(view, others)
        topics[joining], typical[joining] = assign_topics(descriptions, texts, view.tokenizer, hidden, theirs)
    kept.start_counting(topics[fitted])
    kept.is_described, kept.encoder = True, None if vectors is None else view.manifest.encoder
    _report(kept, earlier)
    linked = everyone if view.manifest.topics and view.manifest.encoder else []
    return [
        *(("topics/delete_similar", linked[at : at + LINKED_AT_ONCE]) for at in range(0, len(linked), LINKED_AT_ONCE)),
        member_rows(everyone, topics, typical),
        link_rows(found.similar, ids, ids),
        description_rows(descriptions),
    ]


def merge(view: View, kept: KeptTopics, parts: Sequence[Topic]) -> Contents:
    """The first topic takes in the others. It keeps a name that the user gave any of them, or else gets a new one."""
    first, *others = parts
    gone = [topic.number for topic in others]
    ids, topics, counted = read_members(view)
    topics[np.isin(topics, gone)] = first.number
    rows = np.flatnonzero(counted)
    texts = read_texts(view, [ids[row] for row in rows])
    described, _ = describe_topics(topics[rows], texts, view.tokenizer, hidden_terms(view), in_parts=False)
    kept.topics = [topic for topic in kept.topics if topic not in others]
    kept.merged = {old: first.number if now in gone else now for old, now in kept.merged.items()}
    kept.merged |= {str(number): first.number for number in gone}
    if renamed := next((topic for topic in parts if topic.is_renamed), None):
        first.name, first.is_renamed, first.borrowed = renamed.name, True, renamed.borrowed
    if found := described.get(first.number):
        kept.describe(first, found.name, found.terms, anew=True)
    descriptions = read_descriptions(view)
    return [
        ("topics/move", [(number, first.number) for number in gone]),
        description_rows({first.number: merged(descriptions[topic.number] for topic in parts)}),
    ]


def split(view: View, kept: KeptTopics, topic: Topic) -> Contents:
    """Cut a topic in two. The larger part keeps the number, and a name that the user gave.

    Test documents have no say, and then join the nearer part.
    """
    everyone, topics, counted = read_members(view)
    tests = [everyone[row] for row in np.flatnonzero((topics == topic.number) & ~counted)]
    ids, topics = [everyone[row] for row in np.flatnonzero(counted)], topics[counted]
    is_member, texts, hidden = topics == topic.number, read_texts(view, ids), hidden_terms(view)
    rows = np.flatnonzero(is_member)
    vectors = _stored_vectors(view, kept, topic, ids, is_member)
    theirs = None if vectors is None else vectors[rows]
    parts = split_topic([texts[row] for row in rows], view.tokenizer, hidden, theirs) if len(rows) else rows
    if not (parts == 2).any():
        raise InputError(f"Topic {topic.number} cannot be split: its documents are too few or too much alike.")
    other = kept.add()
    topics[rows[parts == 2]] = other.number
    found, typical = describe_topics(topics, texts, view.tokenizer, hidden, vectors, in_parts=False)
    halves = {part.number: found[part.number] for part in (topic, other)}
    for part in (topic, other):
        kept.describe(part, halves[part.number].name, halves[part.number].terms, anew=True)
    contents: Contents = [member_rows((ids[row] for row in rows), topics[rows], typical[rows])]
    if tests:
        theirs = _stored_vectors(view, kept, topic, tests, np.ones(len(tests), bool))
        nearest, likeness = nearest_topics(halves, read_texts(view, tests), view.tokenizer, hidden, theirs)
        contents.append(member_rows(tests, np.where(nearest, nearest, topic.number), likeness))
    note("Topic %d is now topics %d and %d.", topic.number, topic.number, other.number)
    return [*contents, description_rows({number: half.description for number, half in halves.items()})]


def _stored_vectors(
    view: View, kept: KeptTopics, topic: Topic, ids: Sequence[str], needed: np.ndarray
) -> np.ndarray | None:
    vectors = vectors_of(view, ids, needed) if kept.encoder else None
    if kept.encoder and needed.any() and (vectors is None or kept.encoder != view.manifest.encoder):
        raise InputError(f"Topic {topic.number} has documents with no vector; run `graphwords topics --refit`.")
    return vectors


def _report(kept: KeptTopics, earlier: dict[int, str]) -> None:
    if kept.number and len(kept.topics) < kept.number:
        note("The documents have only %d of the %d topics asked for.", len(kept.topics), kept.number)
    if earlier:
        again = len(earlier.keys() & kept.names)
        note(
            "Found again, with their numbers and names: %d of %d. New: %d.",
            again,
            len(earlier),
            len(kept.topics) - again,
        )
    if lost := [f"{old.number} ({old.name})" for old in kept.retired if old.is_renamed and old.number in earlier]:
        note("Not found again, though a later refit may: %s.", ", ".join(lost))
