"""Groups of equal and nearly equal texts."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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


class _Text(NamedTuple):
    written: str
    words: np.ndarray
    triples: np.ndarray  # a hash of each three words in a row, with two blanks before the text and two after it
    size: int  # the words that are in no template
    decisive: bytes  # the words that two copies cannot differ in
    distinct: frozenset[int]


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
    triples = {row: _triples(own) for row, own in words.items()}
    held, inverse = zip(*(np.unique(own, return_inverse=True) for own in triples.values()), strict=True)
    _, places, holders = np.unique(np.concatenate(held), return_inverse=True, return_counts=True)
    holders_of = np.split(holders[places], np.cumsum(list(map(len, held)))[:-1])
    most = max(_TEMPLATE_TEXTS, _TEMPLATE_SHARE * len(words))
    firsts: dict[int, _Text] = {}
    index: dict[int, list[int]] = defaultdict(list)
    found, joined = {}, defaultdict[int, list[_Text]](list)
    with progress("Comparing texts", len(words)) as advance:
        for row, hashes, order, sizes in zip(words, held, inverse, holders_of, strict=True):
            advance(1)
            if 2 * np.count_nonzero(sizes > 1) < len(sizes):
                continue
            own = words[row]
            size, decisive = np.count_nonzero(~_within(sizes[order] > most)), own[is_decisive[own]].tobytes()
            decisive += _signs(texts[row])
            text = _Text(texts[row], own, triples[row], int(size), decisive, frozenset(own.tolist()))
            # Texts that share most triples almost surely share one of their lowest hashes.
            keys = hashes[(sizes > 1) & (sizes <= most)][:_KEYS].tolist()
            for other, _ in Counter(other for key in keys for other in index[key]).most_common(_TRIES):
                group = [firsts[other], *joined[other][-_TRIES:]]
                if _are_alike(text, group[0]) and not any(_are_two_cases(text, member, terms) for member in group):
                    found[row] = other
                    joined[other].append(text)
                    break
            else:
                firsts[row] = text
                for key in keys:
                    index[key] += [row] * (len(index[key]) < _TEXTS_A_KEY)
    return found


def _triples(words: np.ndarray) -> np.ndarray:
    padded = np.zeros(len(words) + 4, np.uint64)
    padded[2:-2] = words + 1
    mixed = ((padded[:-2] * _MIX + padded[1:-1]) * _MIX + padded[2:]) * _MIX
    return (mixed ^ (mixed >> np.uint64(32))) * _MIX


def _within(marked: np.ndarray) -> np.ndarray:
    """For each place, whether it or one of the next two is marked: for a word, whether one of its triples is."""
    return marked[:-2] | marked[1:-1] | marked[2:]


def _are_in(triples: np.ndarray, others: np.ndarray) -> np.ndarray:
    """As `np.isin`, which is slow on arrays this short."""
    return np.fromiter(map(set(others.tolist()).__contains__, triples.tolist()), bool, len(triples))


def _are_two_cases(one: _Text, other: _Text, terms: Sequence[str]) -> bool:
    """Whether each has a name or a number that the other lacks, as two people's tickets from one form do."""

    def has_its_own(text: _Text, rest: _Text) -> bool:
        own = [terms[word] for word in Counter(text.words.tolist()) - Counter(rest.words.tolist())]
        # A term's apostrophe may have been written in another way.
        spelt = (word for term in own for word in re.findall(re.escape(term).replace("'", "."), text.written, re.I))
        return bool(re.search(r"[\d@]", "".join(own))) or not all(map(str.islower, spelt))

    return has_its_own(one, other) and has_its_own(other, one)


def _are_alike(one: _Text, other: _Text) -> bool:
    short, long = (one, other) if len(one.words) <= len(other.words) else (other, one)
    size, added = short.size, len(long.words) - len(short.words)
    if size < _WORDS_TO_ADD_TO or added > _MOST_ADDED * size or short.decisive != long.decisive:
        return False
    if short.words.tobytes() in long.words.tobytes():
        return True
    if size < _WORDS_TO_CHANGE or len(long.distinct - short.distinct) > _MOST_CHANGED * size:
        return False
    changed = [~_within(_are_in(own.triples, rest.triples)) for own, rest in ((short, long), (long, short))]
    # Where each has three words in a row that the other lacks, each says something of its own.
    is_rewritten = all((~_within(~marks)).any() for marks in changed)
    return not is_rewritten and max(int(marks.sum()) for marks in changed) <= _MOST_CHANGED * size
