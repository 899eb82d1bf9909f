"""Sending tables to Neo4j as parallel lists, which it takes far faster than a map for each row."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from graphwords.db.state import Run
from graphwords.queries import cypher
from graphwords.settings import Settings

BATCH_ROWS = 10_000  # the fastest size on a small heap


def send(run: Run, query: str, columns: Mapping[str, Any], **params: Any) -> dict[str, np.ndarray]:
    """Run a statement on `$columns` in batches of `$size` rows, and join the lists of integers that it returns."""
    size = len(next(iter(columns.values())))
    returned: dict[str, list[int]] = {"ids": [], "degrees": []}
    for start in range(0, size, BATCH_ROWS):
        batch = {name: _listed(column[start : start + BATCH_ROWS]) for name, column in columns.items()}
        for row in run(cypher(query), size=min(BATCH_ROWS, size - start), columns=batch, **params):
            for name, values in row.items():
                returned[name] += values
    return {name: np.array(values, np.int64) for name, values in returned.items()}


def store_property(run: Run, name: str, nodes: np.ndarray, values: Any) -> None:
    send(run, "write/property", {"node": nodes, "value": values}, name=name)


def store_degrees(run: Run, nodes: np.ndarray, settings: Settings) -> None:
    """Have Cypher count the degrees, and sum the strengths, of some term nodes."""
    send(run, "ranking/degree", {"node": nodes}, directed=bool(settings.directed), weighted=bool(settings.edge_weight))


def _listed(column: Any) -> list[Any]:
    return column.tolist() if isinstance(column, np.ndarray) else column.to_list()
