"""Finding the texts that differ from an earlier one in only a few words."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numba import njit

from graphwords.progress import progress

WORDS_TO_ADD_TO, _MOST_ADDED = 10, 0.2
_WORDS_TO_CHANGE, _MOST_CHANGED = 20, 0.1
_TEMPLATE_TEXTS, _TEMPLATE_SHARE = 10, 0.005
_KEYS, _TEXTS_A_KEY, _TRIES = 12, 50, 5  # these bound the work for one text
_MIX = np.uint64(0x9E3779B97F4A7C15)


def near_copies(
    texts: Sequence[str],
    words: dict[int, np.ndarray],
    terms: Sequence[str],
    is_decisive: np.ndarray,
    signs: Callable[[str], bytes],
) -> dict[int, int]:
    """The earlier text that each is like, if any. That one is itself like none, so no chain forms."""
    rows, ids = list(words), np.concatenate(list(words.values()))
    starts = np.cumsum([0, *map(len, words.values())])
    # Triples are numbered in the order of their hashes. A text has two more of them than words.
    triples = np.unique(np.concatenate([_triples(own) for own in words.values()]), return_inverse=True)[1]
    holders = _holders(triples, starts)
    # For each triple, a list of up to `_TEXTS_A_KEY` texts that are first in their groups.
    list_starts = np.cumsum(np.insert(holders.clip(max=_TEXTS_A_KEY), 0, 0))
    lists, list_ends = np.empty(list_starts[-1], np.int64), list_starts[:-1].copy()
    most = max(_TEMPLATE_TEXTS, _TEMPLATE_SHARE * len(rows))
    sizes, votes, found = np.zeros(len(rows), np.int64), np.zeros(len(rows), np.int64), {}
    joined = defaultdict[int, list[int]](list)
    with progress("Comparing texts", len(rows)) as advance:
        for text, row in enumerate(rows):
            advance(1)
            keys, sizes[text] = _keys_and_size(_triples_of(text, triples, starts), holders, float(most))
            candidates = _candidates(keys, lists, list_starts, list_ends, votes)
            for other in _alike(text, candidates, ids, triples, starts, sizes, is_decisive):
                first = rows[other]
                group = ((texts[member], words[member]) for member in [first, *joined[first][-_TRIES:]])
                are_two = (_are_two_cases((texts[row], words[row]), member, terms) for member in group)
                if signs(texts[row]) == signs(texts[first]) and not any(are_two):
                    found[row] = first
                    joined[first].append(row)
                    break
            else:
                _enter(text, keys, lists, list_starts, list_ends)
    return found


@njit(cache=True)
def _triples(words: np.ndarray) -> np.ndarray:
    """A hash of each three words in a row, with two blanks before the text and two after it."""
    padded = np.zeros(len(words) + 4, np.uint64)
    padded[2:-2] = words + 1
    mixed = ((padded[:-2] * _MIX + padded[1:-1]) * _MIX + padded[2:]) * _MIX
    return (mixed ^ (mixed >> np.uint64(32))) * _MIX


@njit(cache=True)
def _triples_of(text: int, triples: np.ndarray, starts: np.ndarray) -> np.ndarray:
    return triples[starts[text] + 2 * text : starts[text + 1] + 2 * text + 2]


@njit(cache=True)
def _holders(triples: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """How many texts hold each triple."""
    holders = np.zeros(triples.max() + 1, np.int64)
    last = np.full(len(holders), -1)
    for text in range(len(starts) - 1):
        for triple in _triples_of(text, triples, starts):
            holders[triple] += last[triple] != text
            last[triple] = text
    return holders


@njit(cache=True)
def _keys_and_size(triples: np.ndarray, holders: np.ndarray, most: float) -> tuple[np.ndarray, int]:
    """What a text is looked up by, and how many of its words are in no template.

    Texts that share most triples almost surely share one of their lowest hashes.
    """
    held = np.unique(triples)
    shared = held[holders[held] > 1]
    keys = shared[holders[shared] <= most][: _KEYS if 2 * len(shared) >= len(held) else 0]
    return keys, (~_within(holders[triples] > most)).sum()


@njit(cache=True)
def _enter(text: int, keys: np.ndarray, lists: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> None:
    for key in keys:
        if ends[key] < starts[key + 1]:
            lists[ends[key]] = text
            ends[key] += 1


@njit(cache=True)
def _candidates(
    keys: np.ndarray, lists: np.ndarray, starts: np.ndarray, ends: np.ndarray, votes: np.ndarray
) -> np.ndarray:
    """The texts that are listed under the most keys. `votes` is all zeros, before and after."""
    met, count = np.empty(_KEYS * _TEXTS_A_KEY, np.int64), 0
    for key in keys:
        for other in lists[starts[key] : ends[key]]:
            met[count] = other
            count += votes[other] == 0
            votes[other] += 1
    totals, best = votes[met[:count]], np.empty(min(count, _TRIES), np.int64)
    votes[met[:count]] = 0
    for rank in range(len(best)):
        place = totals.argmax()
        best[rank], totals[place] = met[place], 0
    return best


@njit(cache=True)
def _within(marked: np.ndarray) -> np.ndarray:
    """For each place, whether it or one of the next two is marked: for a word, whether one of its triples is."""
    return marked[:-2] | marked[1:-1] | marked[2:]


@njit(cache=True)
def _changed(triples: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each word, whether all its triples are missing from `others`."""
    known = set(others)
    return ~_within(np.array([triple in known for triple in triples]))


@njit(cache=True)
def _is_part(short: np.ndarray, long: np.ndarray) -> bool:
    for start in range(len(long) - len(short) + 1):
        place = 0
        while place < len(short) and short[place] == long[start + place]:
            place += 1
        if place == len(short):
            return True
    return False


@njit(cache=True)
def _alike(
    text: int,
    candidates: np.ndarray,
    ids: np.ndarray,
    triples: np.ndarray,
    starts: np.ndarray,
    sizes: np.ndarray,
    is_decisive: np.ndarray,
) -> list[int]:
    """The candidates that a text is like."""
    found = []
    for candidate in candidates:
        is_shorter = starts[text + 1] - starts[text] <= starts[candidate + 1] - starts[candidate]
        one, other = (text, candidate) if is_shorter else (candidate, text)
        short, long, size = ids[starts[one] : starts[one + 1]], ids[starts[other] : starts[other + 1]], sizes[one]
        if size < WORDS_TO_ADD_TO or len(long) - len(short) > _MOST_ADDED * size:
            continue
        if not _is_part(short, long):
            if size < _WORDS_TO_CHANGE or len(set(long) - set(short)) > _MOST_CHANGED * size:
                continue
            ours, theirs = _triples_of(one, triples, starts), _triples_of(other, triples, starts)
            lost, gained = _changed(ours, theirs), _changed(theirs, ours)
            # Where each has three words in a row that the other lacks, each says something of its own.
            is_rewritten = not _within(~lost).all() and not _within(~gained).all()
            if is_rewritten or max(lost.sum(), gained.sum()) > _MOST_CHANGED * size:
                continue
        if np.array_equal(short[is_decisive[short]], long[is_decisive[long]]):
            found.append(candidate)
    return found


@njit(cache=True)
def _surplus(words: np.ndarray, others: np.ndarray) -> list[int]:
    """The words that are left when each of `others` takes away one like it."""
    left, rest, place = [], np.sort(others), 0
    for word in np.sort(words):
        while place < len(rest) and rest[place] < word:
            place += 1
        if place < len(rest) and rest[place] == word:
            place += 1
        else:
            left.append(word)
    return left


def _are_two_cases(one: tuple[str, np.ndarray], other: tuple[str, np.ndarray], terms: Sequence[str]) -> bool:
    """Whether each has a name or a number that the other lacks, as two people's tickets from one form do."""

    def has_its_own(text: str, words: np.ndarray, others: np.ndarray) -> bool:
        own = [terms[word] for word in _surplus(words, others)]
        # A term's apostrophe may have been written in another way.
        spelt = (word for term in own for word in re.findall(re.escape(term).replace("'", "."), text, re.I))
        return bool(re.search(r"[\d@]", "".join(own))) or not all(map(str.islower, spelt))

    return has_its_own(*one, other[1]) and has_its_own(*other, one[1])
