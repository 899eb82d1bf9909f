"""Checking the texts and labels that an estimator is given."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from graphwords.errors import InputError
from graphwords.settings import COLUMN_BREAK

SEVERAL = (list, tuple, set, frozenset, np.ndarray)


def as_texts(texts: Any) -> list[str]:
    """A list of strings from any iterable, series or table. A table's columns are joined so that no edge crosses."""
    if isinstance(texts, (str, bytes, Mapping)) or not (isinstance(texts, Iterable) or hasattr(texts, "to_numpy")):
        kind = "a bare string" if isinstance(texts, str) else type(texts).__name__
        raise InputError(f"Expected a list or series of texts, not {kind}; for one text pass [text].")
    if len(getattr(texts, "shape", ())) == 2:
        return [COLUMN_BREAK.join(_checked(cells, row)) for row, cells in enumerate(np.asarray(texts).tolist())]
    return _checked(as_list(texts))


def as_label_sets(labels: Any, rows: int) -> list[tuple[Any, ...]]:
    """The labels of each row, from one a row, several a row, or an indicator matrix. None and NaN are no label."""
    if isinstance(labels, (str, bytes)):
        raise InputError("Expected a label for each text, not a bare string.")
    shape: Any = getattr(labels, "shape", ())
    if len(shape) == 2 and not sparse.issparse(labels):
        labels = np.asarray(labels)
        labels = labels[:, 0] if shape[1] == 1 else labels
    if len(shape) == 2 and shape[1] > 1 and (sparse.issparse(labels) or is_indicator(labels)):
        marks = sparse.csr_array(labels != 0)
        sets = [tuple(columns.tolist()) for columns in np.split(marks.indices, marks.indptr[1:-1])]
    else:
        labels = as_list(labels)
        if (kinds := set(map(type, labels))) <= {str, int, type(None)}:
            sets = list(map({label: () if label is None else (label,) for label in set(labels)}.__getitem__, labels))
        elif kinds == {list} and set(map(type, chain.from_iterable(labels))) <= {str, int}:
            sets = list(map(tuple, map(dict.fromkeys, labels)))
        else:
            sets = [_present(entry if isinstance(entry, SEVERAL) else (entry,)) for entry in labels]
    if len(sets) != rows:
        raise InputError(f"There are {rows:,} texts and {len(sets):,} labels; give a label, or None, for each text.")
    return sets


def is_quantity(label_sets: list[tuple[Any, ...]]) -> bool:
    """Whether a target is a measurement and not classes: fractions, or numbers that mostly occur once."""
    distinct: set[Any] = set(chain.from_iterable(set(label_sets)))
    if not all(isinstance(value, (int, float, np.number)) for value in distinct):
        return False
    single = max(map(len, label_sets), default=0) < 2
    return any(value % 1 for value in distinct) or (single and len(distinct) > max(20, len(label_sets) / 2))


def as_list(values: Any) -> list[Any]:
    to_list = getattr(values, "tolist", None) or getattr(values, "to_list", None)
    return to_list() if to_list else list(values)


def _checked(texts: list[Any], row: int | None = None) -> list[str]:
    for index, text in enumerate(texts if set(map(type, texts)) != {str} else ()):
        if not isinstance(text, str):
            raise InputError(
                f"The text in row {index if row is None else row} (counting from 0) is {text!r:.40}, not a string; "
                "use '' for a missing text."
            )
    return texts


def is_indicator(table: np.ndarray) -> bool:
    return table.dtype.kind in "biuf" and bool(((table == 0) | (table == 1)).all())


def _present(labels: Iterable[Any]) -> tuple[Hashable, ...]:
    # pandas' NA is not even unequal to itself: the comparison gives NA again.
    return tuple(dict.fromkeys(label for label in labels if label is not None and str(label == label) == "True"))
