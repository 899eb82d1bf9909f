"""What the `Corpus` node knows of the codes, their nodes and edges, and how they follow a change to the topics."""

import json
import logging
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from graphwords.db import Database
from graphwords.db.manifest import Manifest, Run
from graphwords.notes import note
from graphwords.queries import cypher
from graphwords.topics.record import KeptTopics, kept_topics

_EDGES_A_WRITE = 10_000


@dataclass
class Clause:
    """One condition of a rule: as it was typed or, for topics, by their numbers, which a rename does not change."""

    typed: str = ""
    built_in: str | None = None  # such as `has`, which a later column of that name must not take over
    topics: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)  # topics whose numbers have come to stand for other documents
    absent: list[str] = field(default_factory=list)  # the names of imported topics that this corpus lacked
    scope: str = ""  # of the topics, when the clause was made
    is_negated: bool = False
    is_idle: bool = False  # whether no document met it at the last change


@dataclass
class Code:
    """A document has the code if it meets every clause of any one rule."""

    name: str
    rules: list[list[Clause]]

    @property
    def clauses(self) -> list[Clause]:
        return [clause for rule in self.rules for clause in rule]


def kept_codes(manifest: Manifest) -> list[Code]:
    """A copy of what is stored, which `as_stored` turns back."""
    return [
        Code(code["name"], [[Clause(**clause) for clause in rule] for rule in code["rules"]]) for code in manifest.codes
    ]


def as_stored(codes: Iterable[Code]) -> list[dict[str, Any]]:
    return [asdict(code) for code in codes]


def scope_of(kept: KeptTopics) -> str:
    """The selection that the topics were found within, if any. One by earlier topics is known only by its size."""
    return json.dumps(kept.within or kept.fitted) * kept.is_partial


def is_out_of_scope(clause: Clause, kept: KeptTopics) -> bool:
    """Whether a refit within a selection has taken its topics from documents that the clause spoke of."""
    return bool(clause.topics) and scope_of(kept) not in ("", clause.scope)


def without_topics(manifest: Manifest) -> list[dict[str, Any]]:
    """The codes for a corpus that replaces this one, where the topics' numbers start again."""
    codes = kept_codes(manifest)
    for clause in (clause for code in codes for clause in code.clauses):
        clause.topics, clause.lost = [], clause.lost + clause.topics
    return as_stored(codes)


def follow_topics(manifest: Manifest, now: KeptTopics, split: int | None) -> None:
    """Have the codes mean what they meant, as the topics become `now`.

    A code takes in both parts of a split. It follows a merge only if it named all the parts.
    """
    before, codes = kept_topics(manifest), kept_codes(manifest)
    joined = {int(old): new for old, new in now.merged.items() if old not in before.merged}
    parts, standing = {*joined, *joined.values()}, {topic.number for topic in now.topics}
    for code in codes:
        for clause in code.clauses:
            named = set(clause.topics)
            if split in named:
                named.add(now.last_number)
            elif parts <= named:
                named -= joined.keys()
            else:
                clause.lost, named = clause.lost + sorted(named & parts), named - parts
            if ended := (set(clause.topics) & before.names.keys()) - (named & standing) - _merged(joined, named):
                note("%s", gone_sentence(code.name, ended), level=logging.WARNING)
            clause.topics = sorted(named)
        if any(is_out_of_scope(clause, now) and not is_out_of_scope(clause, before) for clause in code.clauses):
            note("%s", scope_sentence(code.name), level=logging.WARNING)
    manifest.codes = as_stored(codes)


def _merged(joined: Mapping[int, int], named: set[int]) -> set[int]:
    return {old for old, new in joined.items() if new in named}


def gone_sentence(name: str, topics: Iterable[int]) -> str:
    return (
        f"The code {name!r} names topic {', '.join(map(str, sorted(topics)))}, which is gone as the code knew it, and "
        "no longer counts for it. `graphwords codebook add --replace` gives it today's topics."
    )


def scope_sentence(name: str) -> str:
    return (
        f"The topics of the code {name!r} do not count for it, since they are now found within another selection. "
        "`graphwords topics --refit` finds them in all the documents again."
    )


def write_code_nodes(run: Run, names: list[str]) -> None:
    run(cypher("codes/write_nodes"), names=names)


def write_codes(database: Database, members: Mapping[str, frozenset[str]]) -> None:
    """Make the stored codes and their documents these. Only what differs is written."""
    stored = {row["code"]: frozenset(row["ids"]) for row in database.read(cypher("codes/members"), names=None)}
    for name in stored.keys() - members.keys():
        _send(database, "codes/untie", name, stored[name])
    write_code_nodes(database.write, list(members))
    for name, ids in members.items():
        _send(database, "codes/untie", name, stored.get(name, frozenset()) - ids)
        _send(database, "codes/tie", name, ids - stored.get(name, frozenset()))


def _send(database: Database, query: str, name: str, ids: frozenset[str]) -> None:
    listed = sorted(ids)
    for start in range(0, len(listed), _EDGES_A_WRITE):
        database.write(cypher(query), name=name, ids=listed[start : start + _EDGES_A_WRITE])
