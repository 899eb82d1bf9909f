"""Which of the subjects that rose are one event."""

import numpy as np
import pandas as pd
from scipy import sparse, special

from graphwords.analytics.rising.subjects import FEWEST_DOCUMENTS
from graphwords.statistics import SIGNIFICANCE

_BEYOND_CHANCE = 0.001  # the p-value of the documents that two subjects share
_LINKED = 0.2  # of an event's documents, over what chance gives
_OWN_RISE = 1 / 3
_TELLING = 3  # times the expected count, for a subject's documents to be an event's


def fold(table: pd.DataFrame, now: sparse.csr_array, order: list[int], most: int) -> list[list[int]]:
    """The subjects of up to `most` events, the surest first. `now` is the rows of `table` by the period's documents."""
    events = _gather(table, now, order, most)
    home = np.arange(len(events))
    for pair in _links(table, now, events):
        first, later = sorted(home[list(pair)])
        home[home == later] = first
    joined = ([events[part] for part in np.flatnonzero(home == first)] for first in np.unique(home))
    return [[part[0] for part in parts] + [other for part in parts for other in part[1:]] for parts in joined]


def _gather(table: pd.DataFrame, now: sparse.csr_array, order: list[int], most: int) -> list[list[int]]:
    """The subjects of the first `most` events. One joins an event whose documents explain much of its rise."""
    size, by_document = now.shape[1], now.T.tocsr()
    documents, expected, q, known = (table[name].to_numpy() for name in ("documents", "expected", "q_value", "known"))
    old = by_document[:, np.flatnonzero(known)]
    events: list[list[int]] = []
    inside = np.zeros((size, 1), bool)  # a column for each event, and room for more
    sizes, others, by_chance = np.zeros((3, 1))
    starts, rises, rest = now.indptr.tolist(), (documents - expected).tolist(), np.ones(1)
    for subject in order:
        holders, rise = now.indices[starts[subject] : starts[subject + 1]], rises[subject]
        shared = inside.take(holders, axis=0).sum(axis=0, dtype=np.int32)
        explained = (shared - len(holders) * by_chance) / rest
        event = int(explained.argmax())
        if 0.15 * rise <= explained[event] < 0.4 * rise:  # enough only if they share more than chance gives
            near = np.flatnonzero(explained >= 0.15 * rise)
            chance = special.gammainc(shared[near], len(holders) * others[near])
            explained[near] *= (shared[near] >= FEWEST_DOCUMENTS) & (chance < _BEYOND_CHANCE)
            event = int(explained.argmax())
        if explained[event] >= 0.15 * rise:
            events[event].append(subject)
            if q[subject] > SIGNIFICANCE or documents[subject] < _TELLING * expected[subject]:
                continue  # too common to say which documents are the event's
        elif len(events) == most:
            break
        else:
            with_old = np.bincount(old[holders].indices, minlength=old.shape[1])
            if ((2 * with_old > len(holders)) & (5 * with_old >= documents[known])).any():
                continue  # another word for what was reported before
            event = len(events)
            events.append([subject])
            if event == len(sizes):
                room = 0, min(event, most - event)
                inside, sizes = np.pad(inside, ((0, 0), room)), np.pad(sizes, room)
        if added := len(holders) - np.count_nonzero(inside[holders, event]):
            sizes[event] += added
            inside[holders, event] = True
            others = sizes / size
            by_chance = others * (others <= 0.9)
            rest = 1 - by_chance
    return events


def _links(table: pd.DataFrame, now: sparse.csr_array, events: list[list[int]]) -> list[tuple[int, int]]:
    """Pairs of significant events, where the documents of one are full of a subject of the other.

    That subject must rise outside both too. A word that two events merely share has no rise of its own.
    """
    documents, expected, q = (table[name].to_numpy() for name in ("documents", "expected", "q_value"))
    events = [members for members in events if q[members[0]] <= SIGNIFICANCE]  # these come first
    if not events:
        return []
    subjects, owners = np.concatenate(events), np.repeat(np.arange(len(events)), list(map(len, events)))
    leads, size = [members[0] for members in events], now.shape[1]
    shared = (now[leads] @ now[subjects].T).toarray()
    sizes, shares = np.broadcast_arrays(documents[leads, None], documents[subjects] / size)
    excess = shared / sizes - shares
    is_linked = (excess >= _LINKED) & (shared >= FEWEST_DOCUMENTS)
    is_linked[is_linked] = special.bdtrc(shared[is_linked] - 1, sizes[is_linked], shares[is_linked]) < _BEYOND_CHANCE
    # In a small period, most of an event's documents can be another's and yet prove nothing beyond chance.
    is_new = np.isin(subjects, leads) & (documents[subjects] >= _TELLING * expected[subjects])
    is_linked |= is_new & (2 * shared > sizes) & (2 * shares < 1)
    is_linked &= owners != np.arange(len(events))[:, None]
    links = []
    for event in np.flatnonzero(is_linked.any(axis=1)).tolist():
        best = (excess[event] * is_linked[event]).argmax()
        host, link = int(owners[best]), subjects[best]
        is_outside = np.ones(size, bool)
        is_outside[now[[*events[event], *subjects[(owners == host) & ~is_linked[event]]]].indices] = False
        outside = is_outside[now.indices[now.indptr[link] : now.indptr[link + 1]]].sum()
        if is_new[best] or outside - expected[link] * is_outside.mean() >= _OWN_RISE * (
            documents[link] - expected[link]
        ):
            links.append((event, host))
    return links
