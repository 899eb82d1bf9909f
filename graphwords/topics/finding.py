"""From texts to topics, and from stored topics to those of new texts. Topics are numbered from 1; 0 is none.

`hidden` holds the terms that rankings leave out. `vectors` has a unit row for each text, or is None.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import regex

from graphwords.meaning.neighbours import Links, neighbours
from graphwords.text.tokenizer import Tokenizer
from graphwords.topics import seeds
from graphwords.topics.associations import FEWEST_DOCUMENTS
from graphwords.topics.centres import Centre, Description, centres_of, join, likeness_to_own, merged
from graphwords.topics.documents import Documents, different, membership, read_documents
from graphwords.topics.naming import name_of, named_shares, telling_stems

_MOST_LEARNT = 20_000  # kinds of text; more would only cut the same subjects finer
_SMALLEST_SHARE = 0.001
# A community is cut again if so few of its members hold a word of its name, and is no topic if fewer still do.
_VAGUE, _NAMELESS = 0.25, 0.2
_FINER = 0.5  # of the resolution, for that cut
_DOUBLINGS = 7
_WORD = regex.compile(r"[\p{L}\p{M}]+|\p{So}")


class Topic(NamedTuple):
    name: str
    terms: list[str]  # the corpus's terms, the most telling first
    words: list[str]  # the same as they are shown
    description: Description


class Found(NamedTuple):
    documents: np.ndarray  # each one's topic
    typical: np.ndarray  # each one's likeness to its topic, or 0
    topics: dict[int, Topic]
    similar: Links  # empty without vectors


def find_topics(
    texts: Sequence[str],
    tokenizer: Tokenizer,
    hidden: Container[str],
    vectors: np.ndarray | None = None,
    *,
    resolution: float = 1.0,
    number: int | None = None,
) -> Found:
    """The topics of some texts, the largest first. With `number` there are that many, unless the texts have fewer."""
    documents = read_documents(texts, tokenizer, hidden, vectors)
    firsts, places, means = different(documents.texts, documents.vectors)
    distinct = replace(documents.only(firsts), vectors=means)
    copies = np.bincount(places, minlength=len(distinct))
    learnt, weights = _kinds(distinct, copies)
    links = neighbours(np.empty((0, 0)) if learnt.vectors is None else learnt.vectors)
    for doubling in range(_DOUBLINGS if number else 1):
        descriptions = _learn(learnt, weights, links, resolution * 2**doubling)
        if len(descriptions) >= (number or 0):
            break
    if number:
        descriptions = _fewer(learnt, descriptions, number)
    groups, typical = join(distinct, descriptions)
    sizes = np.bincount(groups, copies, len(descriptions) + 1)
    order = [old for old in sorted(descriptions, key=lambda old: -sizes[old]) if sizes[old]]
    numbers = np.zeros(len(sizes), np.int64)
    numbers[order] = np.arange(1, len(order) + 1)
    rows = np.sort(places)
    topics = _named(distinct.only(rows), numbers[groups][rows], {int(numbers[old]): descriptions[old] for old in order})
    similar = links if means is None else _with_copies(neighbours(means), firsts, places)
    return Found(numbers[groups][places], typical[places], topics, similar)


def assign_topics(
    descriptions: Mapping[int, Description],
    texts: Sequence[str],
    tokenizer: Tokenizer,
    hidden: Container[str],
    vectors: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Each text's topic among the described ones, and how typical it is. No text bears on another."""
    boilerplate = next((centre["boilerplate"] for _, centres in sorted(descriptions.items()) for centre in centres), [])
    return join(read_documents(texts, tokenizer, hidden, vectors, boilerplate), descriptions)


def describe_topics(
    groups: np.ndarray,
    texts: Sequence[str],
    tokenizer: Tokenizer,
    hidden: Container[str],
    vectors: np.ndarray | None = None,
    *,
    in_parts: bool = True,
) -> tuple[dict[int, Topic], np.ndarray]:
    """The topics that some texts already have, by any numbers, and how typical each text is of its own.

    With `in_parts`, a topic that holds several communities, as a merged one does, gets a centre for each.
    """
    documents = read_documents(texts, tokenizer, hidden, vectors)
    numbers, dense = np.unique(np.append(0, groups), return_inverse=True)
    groups = dense[1:]
    parts = _parts(documents, groups) if in_parts and groups.any() else groups
    centres = centres_of(documents, parts)
    owners = np.zeros(len(centres) + 1, np.int64)
    owners[parts] = groups
    descriptions: dict[int, Description] = {}
    for owner, centre in zip(owners[1:].tolist(), centres, strict=True):
        descriptions.setdefault(owner, []).append(centre)
    typical = likeness_to_own(documents, centres, parts).astype(np.float64).round(4)
    return {int(numbers[place]): topic for place, topic in _named(documents, groups, descriptions).items()}, typical


def _parts(documents: Documents, groups: np.ndarray) -> np.ndarray:
    """The groups, cut where several communities lie mostly within one. Its other members go with the largest."""
    rows = np.flatnonzero(groups)
    members = documents.only(rows)
    firsts, places, means = different(members.texts, members.vectors)
    learnt, copies = _kinds(replace(members.only(firsts), vectors=means), np.bincount(places))
    links = neighbours(np.empty((0, 0)) if learnt.vectors is None else learnt.vectors)
    found = join(members, _learn(learnt, copies, links, 1.0))[0]
    shared = np.zeros((groups.max() + 1, found.max() + 1), np.int64)
    np.add.at(shared, (groups[rows], found), found > 0)
    shared *= (2 * shared > shared.sum(axis=0)) & (shared >= FEWEST_DOCUMENTS)
    found = np.where(shared[groups[rows], found] > 0, found, shared.argmax(axis=1)[groups[rows]])
    parts = np.zeros_like(groups)
    parts[rows] = np.unique(groups[rows] * shared.shape[1] + found, return_inverse=True)[1] + 1
    return parts


def split_topic(
    texts: Sequence[str], tokenizer: Tokenizer, hidden: Container[str], vectors: np.ndarray | None = None
) -> np.ndarray:
    """Part 1, the larger, or part 2 for every member of a topic. All are in part 1 if they cannot be told apart."""
    found = find_topics(texts, tokenizer, hidden, vectors, number=2)
    parts = nearest_topics(found.topics, texts, tokenizer, hidden, vectors)[0].clip(1)
    return 3 - parts if (parts == 2).sum() > (parts == 1).sum() else parts


def nearest_topics(
    topics: Mapping[int, Topic],
    texts: Sequence[str],
    tokenizer: Tokenizer,
    hidden: Container[str],
    vectors: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """As `assign_topics`, for texts that must go somewhere: a slight likeness is enough."""
    lenient = {number: [centre | {"least": 0.0} for centre in topic.description] for number, topic in topics.items()}
    return assign_topics(lenient, texts, tokenizer, hidden, vectors)


def _kinds(documents: Documents, copies: np.ndarray) -> tuple[Documents, np.ndarray]:
    """One document for all that have the same words, and how many each stands for; only the commonest kinds."""
    words = (" ".join(sorted(set(_WORD.findall(text.lower())))) for text in documents.texts)
    keys = [f"{verdict} {own}" for verdict, own in zip(documents.verdicts.tolist(), words, strict=True)]
    firsts, places, means = different(keys, documents.vectors)
    counts = np.bincount(places, copies, len(firsts)).astype(np.int64)
    chosen = np.sort(np.argsort(-counts, kind="stable")[:_MOST_LEARNT])
    chosen = chosen[np.diff(documents.cells.indptr)[firsts[chosen]] > 0]
    return replace(documents.only(firsts), vectors=means).only(chosen), counts[chosen]


def _learn(documents: Documents, copies: np.ndarray, links: Links, resolution: float) -> dict[int, Description]:
    """Communities give the centres, and every document then joins the nearest, as a new one will."""
    fewest = max(FEWEST_DOCUMENTS, _SMALLEST_SHARE * copies.sum())
    groups = _large(_communities(documents, copies, resolution, links), copies, fewest)
    for vague in np.flatnonzero(named_shares(documents, groups) < _VAGUE) + 1:
        rows = np.flatnonzero(groups == vague)
        parts = _communities(documents.only(rows), copies[rows], _FINER * resolution)
        groups[rows] = (groups.max() + parts) * (parts > 0)
    groups = _large(groups, copies, fewest)
    verdicts = np.array([0, *(centre["verdict"] for centre in centres_of(documents, groups))])
    dissents = documents.verdicts * verdicts[groups] < 0
    centres = centres_of(documents, _large(groups + dissents * len(verdicts), copies, fewest))

    # An answer that many gave and that is like no other is a topic by itself.
    answers = np.arange(1, len(documents) + 1) * (join(documents, _numbered(centres))[0] == 0)
    centres += centres_of(documents, _large(answers, copies, fewest))

    groups = join(documents, _numbered(centres))[0]
    sizes = np.bincount(groups, copies, len(centres) + 1)[1:]
    sizes[np.flatnonzero(named_shares(documents, groups) < _NAMELESS)] = 0
    return _numbered([centre for centre, size in zip(centres, sizes, strict=True) if size >= fewest])


def _communities(documents: Documents, copies: np.ndarray, resolution: float, links: Links | None = None) -> np.ndarray:
    if documents.vectors is None:
        return seeds.by_words(documents, copies, resolution)
    return seeds.by_meaning(documents.vectors, links or neighbours(documents.vectors), resolution)


def _numbered(centres: list[Centre]) -> dict[int, Description]:
    return {number: [centre] for number, centre in enumerate(centres, 1)}


def _large(groups: np.ndarray, copies: np.ndarray, fewest: float) -> np.ndarray:
    """The groups that have enough documents, numbered afresh."""
    kept = np.bincount(groups, copies, 1) >= fewest
    kept[0] = False
    return (np.cumsum(kept) * kept)[groups]


def _fewer(documents: Documents, descriptions: dict[int, Description], number: int) -> dict[int, Description]:
    """Joins topics, by Ward's rule on their mean documents, until `number` are left."""
    if len(descriptions) <= number:
        return descriptions
    from sklearn.preprocessing import normalize

    groups = join(documents, descriptions)[0]
    members = membership(groups)
    sums = members @ (normalize(documents.cells) if documents.vectors is None else documents.vectors)
    products = sums @ sums.T
    products = np.array(products.toarray() if documents.vectors is None else products, np.float64)
    sizes = members.sum(axis=1).astype(np.float64)
    parts = {place: descriptions[place + 1] for place in np.flatnonzero(sizes).tolist()}
    while len(parts) > number:
        left = list(parts)
        own = sizes[left]
        means = products[np.ix_(left, left)] / np.outer(own, own)
        costs = (np.add.outer(means.diagonal(), means.diagonal()) - 2 * means) / np.add.outer(1 / own, 1 / own)
        np.fill_diagonal(costs, np.inf)
        kept, gone = (left[place] for place in divmod(int(costs.argmin()), len(left)))
        parts[kept] = merged([parts[kept], parts.pop(gone)])
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        sizes[kept] += sizes[gone]
    return dict(enumerate(parts.values(), 1))


def _named(documents: Documents, groups: np.ndarray, descriptions: dict[int, Description]) -> dict[int, Topic]:
    topics = {}
    for number, telling in enumerate(telling_stems(documents, groups), 1):
        name = name_of(documents, np.flatnonzero(groups == number), telling)
        terms, words = ([documents.commonest[column][part] for column in telling] for part in (0, 1))
        topics[number] = Topic(name, terms, words, descriptions[number])
    return topics


def _with_copies(links: Links, firsts: np.ndarray, places: np.ndarray) -> Links:
    """Links between different texts as links between rows. A copy has one link, to the first of its kind."""
    later = np.flatnonzero(firsts[places] != np.arange(len(places)))
    return Links(
        np.append(firsts[links.sources], later),
        np.append(firsts[links.targets], firsts[places[later]]),
        np.append(links.scores, np.ones(len(later), np.float32)),
    )
