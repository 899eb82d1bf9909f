"""A corpus as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat

import numpy as np

from graphwords.settings import COLUMN_BREAK

BREAK = -1


@dataclass(frozen=True)
class Tokens:
    """Document `d` is `ids[offsets[d]:offsets[d + 1]]`: places in `terms`, or BREAK where no edge may cross."""

    ids: np.ndarray
    offsets: np.ndarray
    terms: list[str]  # sorted
    overlong: int = 0  # tokens left out for their length
    forms: "Tokens | None" = None  # with stemming, the same tokens as real words
    vectors: np.ndarray | None = None  # with embedding weights, a row for each term; zeros where it has none
    longest: int | None = None  # if the scanner made them, no term has more characters

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def counts(self) -> np.ndarray:
        """How often each term occurs."""
        ids = self.ids[self.offsets[0] : self.offsets[-1]]
        return np.bincount(ids[ids != BREAK], minlength=len(self.terms))


@dataclass(frozen=True)
class Vocabulary:
    """The terms that a model knows, in column order. The index is built on first use, and never pickled."""

    terms: list[str]

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    def places(self, terms: Sequence[str]) -> np.ndarray:
        """Each term's column, or -1."""
        return np.fromiter(map(self.index.get, terms, repeat(-1)), np.int32, len(terms))

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return Vocabulary, (self.terms,)


def number_words(words: Sequence[str]) -> tuple[np.ndarray, list[str]]:
    """Each word's place among the sorted distinct words, or BREAK; and those words."""
    distinct = sorted(set(words) - {COLUMN_BREAK})
    return Vocabulary(distinct).places(words), distinct


def renumber(ids: np.ndarray, new_ids: np.ndarray) -> np.ndarray:
    """`new_ids` of each id; breaks stay."""
    return np.append(new_ids, BREAK).astype(np.int32)[ids]
