"""Load, delete and rebuild: each checks its input, then takes the cheapest way that keeps the promises of a write."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, fields, replace
from typing import Any

from graphwords.db import Database
from graphwords.db.state import Record
from graphwords.errors import InputError
from graphwords.loader import whole
from graphwords.loader.changes import write_changes
from graphwords.loader.documents import Document, stored_documents, stored_ids
from graphwords.loader.identity import give_ids, stored_under
from graphwords.loader.tables import CorpusTables
from graphwords.settings import Settings

# A change in place costs about this many times as much, for each token, as writing the corpus anew offline.
_IN_PLACE_COST = 12
_FLAGS = {"lowercase": "keep-case"}


@dataclass(frozen=True)
class Load:
    """The rows of a load and what was asked. `sources` names each row's file."""

    documents: list[Document]
    sources: Sequence[str]
    columns: list[str]
    roles: dict[str, list[str]]
    options: dict[str, Any]
    append: bool
    replace: bool
    scored: bool
    is_demo: bool


@dataclass(frozen=True)
class Plan:
    """A load that has passed every check. `stored` has the number of terms of each document that it replaces."""

    tables: CorpusTables
    stored: dict[str, int]
    is_whole: bool


def plan_load(database: Database | None, old: Record | None, load: Load) -> Plan:
    """Work out what a load would write, reading only."""
    adding = database if old and not load.replace else None
    if old and adding:
        record = deepcopy(old)
        if old.is_demo and load.roles.get("text") != old.roles.get("text") and not load.append:
            raise InputError(
                f"{adding.name} holds the demo's tickets. Put your documents in their place with --replace, "
                "beside them with --append, or elsewhere with --db."
            )
        _refuse_other_options(old.settings, load.options)
        record.is_demo = old.is_demo and not load.append
    else:
        record = Record(Settings.from_options(**load.options), is_demo=load.is_demo)
        record.hide, record.unhide = (old.hide, old.unhide) if old else ([], [])
    record.columns = list(dict.fromkeys(record.columns + load.columns))
    for role, names in load.roles.items():
        # Selections know a label or date by every name that it has had; a model reads the latest text columns.
        record.roles[role] = names if role == "text" else list(dict.fromkeys(record.roles.get(role, []) + names))
    documents = give_ids(load.documents, load.sources, record, None if load.append else adding)
    stored = stored_under(adding, [document.id for document in documents]) if adding else {}
    changed = [document for document in documents if stored.get(document.id, ("",))[0] != document.digest]
    sizes = {document.id: stored[document.id][1] for document in changed if document.id in stored}
    return Plan(CorpusTables(changed, record, load.scored), sizes, is_whole=not adding)


def write_load(database: Database, old: Record | None, plan: Plan) -> None:
    if plan.is_whole or not old:
        whole.write_whole(database, old, plan.tables)
    elif plan.tables.documents:
        _change(database, old, plan.tables, plan.stored, [], erase=False)


def delete(database: Database, old: Record, ids: Sequence[str], purge: bool) -> int:
    """Delete the documents that have these ids, and count them."""
    if purge and not database.server:
        raise InputError(f"--purge replaces a store's files, so it needs a managed folder, and not {database.name}.")
    stored = {name: size for name, (_, size) in stored_under(database, ids).items()}
    if stored or purge:
        _change(database, old, CorpusTables([], deepcopy(old), scored=True), stored, list(stored), purge)
    return len(stored)


def rebuild(database: Database, old: Record, options: dict[str, Any], scored: bool) -> CorpusTables:
    """Write the stored documents again, with changed options."""
    record = replace(deepcopy(old), settings=old.settings.changed(**options))
    tables = CorpusTables(stored_documents(database, old, stored_ids(database)), record, scored)
    whole.write_whole(database, old, tables, erase=True)
    return tables


def _change(
    database: Database, old: Record, tables: CorpusTables, stored: dict[str, int], deleted: list[str], erase: bool
) -> None:
    touched = len(tables.tokens.ids) + 2 * sum(stored.values())
    anew = whole.OFFLINE_TOKENS * 4 + 2 * whole.stored_nodes(database) + len(tables.tokens.ids)
    if erase or (database.server and touched * _IN_PLACE_COST > anew):
        kept = stored_documents(database, old, [name for name in stored_ids(database) if name not in stored])
        whole.write_whole(database, old, CorpusTables(kept + tables.documents, tables.record, tables.scored), erase)
    else:
        write_changes(database, tables, stored, deleted)


def _refuse_other_options(stored: Settings, options: dict[str, Any]) -> None:
    asked = stored.changed(**options)
    for field in fields(Settings):
        if getattr(asked, field.name) != getattr(stored, field.name):
            flag = _FLAGS.get(field.name, field.name.replace("_", "-"))
            raise InputError(
                f"The stored corpus was loaded with another --{flag}. Leave the option out to add to it, "
                "change it with `graphwords rebuild`, or start again with --replace."
            )
