"""Groups of equal and nearly equal texts."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from graphwords.languages import verdict_words
from graphwords.settings import Settings
from graphwords.text.rules import is_address
from graphwords.text.tokenizer import Tokenizer
from graphwords.text.tokens import Tokens

OPENING = 2_000  # the characters that `is_long` looks at
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff"
_ROUGH_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\s{_UNSPACED}]+")
_SIGN = re.compile(r"(?<!\S)-(?=[$£€]?\d)|(?<=:)[()]|(?<=:-)[()]")  # a minus, or the mouth of a face
_LONG_WORDS, _LONG_BYTES = 6, 35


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
    from graphwords.text.near_copies import WORDS_TO_ADD_TO, near_copies  # Most questions need no kernel.

    # Stop words, stems and stripped passages would hide differences from someone who is about to delete a copy.
    plain = Settings().changed(html=settings.html, language=list(settings.languages))
    tokens = Tokenizer(plain, punctuation=True).encode(texts)
    first = first_equals(texts, tokens, np.zeros(len(texts), int)).tolist()
    counts = np.array([*map(_counts, tokens.terms), False])
    words = ((row, _words(tokens, row, counts)) for row in dict.fromkeys(first))
    distinct = {row: own for row, own in words if len(own) >= WORDS_TO_ADD_TO and is_long(texts[row])}
    decisive = settings.negators | verdict_words().keys()
    is_decisive = np.array([term in decisive for term in tokens.terms])
    near = near_copies(texts, distinct, tokens.terms, is_decisive, _signs) if distinct else {}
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
