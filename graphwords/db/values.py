"""The driver's values as plain Python ones, for results of a person's own Cypher."""

from typing import Any

from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time
from neo4j.vector import Vector


def plain(value: Any) -> Any:
    """Graph values become dicts, a path a list of them in order, temporals `datetime`'s, a duration ISO 8601 text."""
    match value:
        case None | str() | int() | float():
            return value
        case Node():
            return {"labels": sorted(value.labels), "properties": plain(dict(value))}
        case Relationship():
            return {"type": value.type, "properties": plain(dict(value))}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return plain([value.start_node, *(part for step in steps for part in step)])
        case Date() | DateTime() | Time() | Vector():
            return value.to_native()
        case Duration():
            return value.iso_format()
        case Point():
            return {"srid": value.srid, "coordinates": list(value)}
        case list():
            return [plain(item) for item in value]
        case dict():
            return {key: plain(item) for key, item in value.items()}
    return value
