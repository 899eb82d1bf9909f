"""The order of stored documents, which depends on their ids alone and not on the history of loads."""

import re
from collections.abc import Iterable

_NUMBER = re.compile(r"[0-9]+")


def id_order(name: str) -> tuple[str, str]:
    """A sort key under which T-9 comes before T-10."""
    return _NUMBER.sub(lambda number: number[0].zfill(24), name), name


def in_order(ids: Iterable[str]) -> list[str]:
    return sorted(ids, key=id_order)
