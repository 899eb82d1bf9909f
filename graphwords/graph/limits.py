"""The sizes past which a computation would seem to hang, and is refused at once."""

from collections.abc import Callable

import numpy as np

from graphwords.errors import InputError

MOST_DOCUMENT_TERMS = 50_000
MOST_GDS_DOCUMENT_TERMS = 20_000  # GDS visits every node at every step, which a long chain makes cubic
MOST_GRAPH_TERMS = 500_000
MOST_DOCUMENT_PAIRS = 200_000_000
MOST_GRAPH_TOKENS = 2**31 - 1


def refuse_large_closeness(sizes: np.ndarray, limit: int, name: Callable[[int], str]) -> None:
    """`sizes` are the graphs' numbers of terms, and `name` says which one an index is."""
    if len(sizes) and sizes.max() > limit:
        raise InputError(
            f"{name(int(sizes.argmax()))} has {sizes.max():,} distinct terms, and the limit for closeness is "
            f"{limit:,}, as its cost is quadratic. Split the text, or use another centrality."
        )


def refuse_wide_window(longest: int, window: int) -> None:
    if (pairs := longest * min(window - 1, longest)) > MOST_DOCUMENT_PAIRS:
        raise InputError(
            f"A window of {window:,} over a text of {longest:,} tokens makes about {pairs:,} pairs; the limit is "
            f"{MOST_DOCUMENT_PAIRS:,}. Use a smaller --window, or split the text."
        )
