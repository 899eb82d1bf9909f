"""Which terms get a column: `max_df`, `max_features` and `vocabulary`, as scikit-learn's vectorisers read them."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from graphwords.errors import InputError
from graphwords.graph.weights import Columns
from graphwords.text import Vocabulary


@dataclass(frozen=True)
class TermChoice:
    """With `fixed` terms, the limits do not apply."""

    max_df: int | float
    max_features: int | None
    fixed: list[str] | None

    @classmethod
    def of(cls, max_df: Any, max_features: Any, vocabulary: Any, lowercase: bool) -> "TermChoice":
        if not (
            int(max_df) >= 1 if isinstance(max_df, Integral) else isinstance(max_df, Real) and 0 <= float(max_df) <= 1
        ):
            raise InputError(f"max_df must be a number of documents or a share from 0 to 1, not {max_df!r}.")
        if max_features is not None and not (isinstance(max_features, Integral) and int(max_features) >= 1):
            raise InputError(f"max_features must be a whole number of at least 1, or None, not {max_features!r}.")
        fixed = None if vocabulary is None else _in_column_order(vocabulary)
        if lowercase and (upper := next((term for term in fixed or () if term != term.lower()), None)):
            warnings.warn(
                f"The vocabulary's {upper!r} can match no lower-cased text; lower it, or pass lowercase=False.",
                stacklevel=2,
            )
        return cls(max_df, None if max_features is None else int(max_features), fixed)

    def choose(
        self, columns: Columns, terms: list[str], total: int, counts: Callable[[], np.ndarray]
    ) -> tuple[Vocabulary, np.ndarray, np.ndarray]:
        """The chosen terms, their factors, and the column (or -1) of each of `terms`.

        `counts` gives how often each of `terms` occurs in the `total` training documents.
        """
        if self.fixed is not None:
            vocabulary = Vocabulary(self.fixed)
            places = vocabulary.places(terms)
            chosen = places[columns.terms]
            # As with a smoothed IDF, no term weighs more than one that no training text holds.
            factors = np.full(len(self.fixed), columns.factors.max())
            factors[chosen[chosen >= 0]] = columns.factors[chosen >= 0]
            return vocabulary, factors, places
        most = self.max_df if isinstance(self.max_df, Integral) else self.max_df * total
        kept = np.flatnonzero(columns.documents <= most)
        if not len(kept):
            raise InputError(
                f"The training texts give no terms: each that meets min_df is in over {most:g} documents; "
                "raise max_df or lower min_df."
            )
        if self.max_features is not None:
            kept = np.sort(kept[np.argsort(-counts()[columns.terms[kept]], kind="stable")[: self.max_features]])
        columns = Columns(*(values[kept] for values in columns))
        names = list(terms) if len(kept) == len(terms) else [terms[term] for term in columns.terms.tolist()]
        return Vocabulary(names), columns.factors, columns.places(len(terms))


def _in_column_order(vocabulary: Any) -> list[str]:
    if isinstance(vocabulary, (str, bytes)) or not isinstance(vocabulary, Iterable):
        raise InputError(f"vocabulary must be a list of terms or a dict of term: column, not {vocabulary!r:.60}.")
    terms = list(vocabulary)
    if not terms:
        raise InputError("The vocabulary is empty; give it terms, or leave it out to have them learnt.")
    if others := [term for term in terms if not isinstance(term, str)]:
        raise InputError(f"The vocabulary holds {others[0]!r:.40}, which is not a string; give only terms.")
    if isinstance(vocabulary, Mapping):
        if set(vocabulary.values()) != set(range(len(terms))):
            raise InputError(f"The vocabulary's columns must be 0 to {len(terms) - 1}, each once; renumber them.")
        terms.sort(key=vocabulary.__getitem__)
    elif isinstance(vocabulary, (set, frozenset)):
        terms.sort()
    [(commonest, times)] = Counter(terms).most_common(1)
    if times > 1:
        raise InputError(f"The vocabulary holds {commonest!r} {times} times; give each term once.")
    return list(map(str, terms))
