"""Groups of equal and nearly equal texts."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numba import njit

from graphwords.languages import verdict_words
from graphwords.progress import progress
from graphwords.settings import Settings
from graphwords.text.rules import is_address
from graphwords.text.tokenizer import Tokenizer
from graphwords.text.tokens import Tokens

OPENING = 2_000  # the characters that `is_long` looks at
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff"
_ROUGH_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\s{_UNSPACED}]+")
_SIGN = re.compile(r"(?<!\S)-(?=[$£€]?\d)|(?<=:)[()]|(?<=:-)[()]")  # a minus, or the mouth of a face
_LONG_WORDS, _LONG_BYTES = 6, 35
_WORDS_TO_ADD_TO, _MOST_ADDED = 10, 0.2
_WORDS_TO_CHANGE, _MOST_CHANGED = 20, 0.1
_TEMPLATE_TEXTS, _TEMPLATE_SHARE = 10, 0.005
_KEYS, _TEXTS_A_KEY, _TRIES = 12, 50, 5  # these bound the work for one text
_MIX = np.uint64(0x9E3779B97F4A7C15)


def is_long(text: str) -> bool:
    """Whether a text is more than two people would write alike by chance. Links and handles do not count."""
    words = [word for word in _ROUGH_WORD.findall(text[:OPENING]) if "@" not in word and "://" not in word]
    return len(words) >= _LONG_WORDS and len(" ".join(words).encode(errors="replace")) >= _LONG_BYTES


def first_equals(texts: Sequence[str], tokens: Tokens, groups: np.ndarray) -> np.ndarray:
    """For each long text, the first row of its group that has the same words. For a short one, its own."""
    counts = np.array([*map(_counts, tokens.terms), False])
    # Only texts whose words add up alike are looked at.
    marks = np.random.default_rng(0).integers(2**63, size=len(counts), dtype=np.uint64) * counts
    sums = np.diff(np.cumsum(np.insert(marks[tokens.ids], 0, 0))[tokens.offsets]) + groups.astype(np.uint64)
    _, places, sizes = np.unique(sums, return_inverse=True, return_counts=True)
    first, first_with = np.arange(len(texts)), dict[tuple[int, bytes | str], int]()
    for row in np.flatnonzero(sizes[places] > 1).tolist():
        if is_long(texts[row]):
            words = _words(tokens, row, counts)
            key = words.tobytes() + _signs(texts[row]) if len(words) >= _LONG_WORDS // 2 else texts[row]
            first[row] = first_with.setdefault((groups[row], key), row)
    return first


def originals(texts: Sequence[str], settings: Settings) -> list[int]:
    """For each text, the row of the first of its group, which it is like. A short text is in no group."""
    # Stop words, stems and stripped passages would hide differences from someone who is about to delete a copy.
    plain = Settings().changed(html=settings.html, language=list(settings.languages))
    tokens = Tokenizer(plain, punctuation=True).encode(texts)
    first = first_equals(texts, tokens, np.zeros(len(texts), int)).tolist()
    counts = np.array([*map(_counts, tokens.terms), False])
    words = ((row, _words(tokens, row, counts)) for row in dict.fromkeys(first))
    distinct = {row: own for row, own in words if len(own) >= _WORDS_TO_ADD_TO and is_long(texts[row])}
    decisive = settings.negators | verdict_words().keys()
    is_decisive = np.array([term in decisive for term in tokens.terms])
    near = _near(texts, distinct, tokens.terms, is_decisive) if distinct else {}
    return [near.get(row, row) for row in first]


def _words(tokens: Tokens, row: int, counts: np.ndarray) -> np.ndarray:
    ids = tokens.ids[tokens.offsets[row] : tokens.offsets[row + 1]]
    return ids[counts[ids]]


def _signs(text: str) -> bytes:
    """The punctuation that turns a meaning round."""
    return "".join(_SIGN.findall(text)).encode()


def _counts(term: str) -> bool:
    """Punctuation, links, handles and the mark of a retweet do not. A mail address does."""
    if len(term) == 1:
        return not unicodedata.category(term).startswith("P")
    return term != "rt" and not (is_address(term) and (term[0] == "@" or "@" not in term))


def _near(
    texts: Sequence[str], words: dict[int, np.ndarray], terms: Sequence[str], is_decisive: np.ndarray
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
                if _signs(texts[row]) == _signs(texts[first]) and not any(are_two):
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
        if size < _WORDS_TO_ADD_TO or len(long) - len(short) > _MOST_ADDED * size:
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
