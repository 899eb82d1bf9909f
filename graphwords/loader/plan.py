"""Working out what a load would write, and refusing one that would destroy what the person did not mean to."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from graphwords.db import Database
from graphwords.db.manifest import Manifest
from graphwords.errors import InputError
from graphwords.loader import corrections
from graphwords.loader.codes import without_topics
from graphwords.loader.documents import (
    Document,
    Row,
    rows_of,
    stored_documents,
    stored_ids,
    stored_labels,
    stored_under,
)
from graphwords.loader.numbering import Numbering, reserve
from graphwords.loader.repeats import repeat_notes
from graphwords.loader.tables import CorpusTables
from graphwords.settings import TEXT_OPTIONS, Settings
from graphwords.text import survey

if TYPE_CHECKING:
    from graphwords.readers import DocumentTable

_FLAGS = {"lowercase": "keep-case"}
_MOST_BAD_ROWS = 0.1  # in a file that replaces the corpus


@dataclass(frozen=True)
class Load:
    """The files of a load, and what was asked. `options` are the text options."""

    files: "list[DocumentTable]"
    options: dict[str, Any]
    append: bool = False
    replace: bool = False
    update: bool = False
    no_split: bool = False
    scored: bool = True
    is_demo: bool = False


@dataclass
class Plan:
    """A load that has passed every check."""

    tables: CorpusTables
    is_whole: bool
    stored: dict[str, int]  # the number of terms of each document that it replaces
    gone: list[str]  # the documents whose ids pass to unrelated texts
    counts: dict[str, int]
    skipped: list[tuple[str, int, str]]  # source, row and reason of the rows that the store rules out
    notes: list[str] = field(default_factory=list)


def plan_load(database: Database | None, old: Manifest | None, load: Load) -> Plan:
    """Reads only. `database` may be None if there is no `old` corpus."""
    from graphwords.loader.reviewed import labels_only
    from graphwords.readers.ids import with_stored_ids
    from graphwords.readers.labels import LabelSpellings

    if database and old:
        load = replace(load, files=[with_stored_ids(file, partial(stored_under, database)) for file in load.files])
    if database and old and not load.replace:
        files = [_without_codes(old, labels_only(database, old, file, load.update)) for file in load.files]
        load = replace(load, files=files)
    planner = _Planner(database if old else None, old, load)
    spellings = LabelSpellings(stored_labels(database) if database and old and not load.replace else ())
    for file in load.files:
        planner.take(spellings.applied(file))
    return planner.finish()


def _without_codes(old: Manifest, file: "DocumentTable") -> "DocumentTable":
    """What `documents` writes can be loaded again. Its codes come from the codebook, and would go stale as a column."""
    if not old.codes or "codes" in old.columns or "codes" not in file.extra.columns:
        return file
    names = {code["name"] for code in old.codes}
    cells = (cell if isinstance(cell, list) else str(cell).split(";") for cell in file.extra["codes"].to_list() if cell)
    return (
        replace(file, extra=file.extra.drop("codes"))
        if all(names.issuperset(map(str.strip, cell)) for cell in cells)
        else file
    )


class _Planner:
    def __init__(self, database: Database | None, old: Manifest | None, load: Load) -> None:
        self._database, self._old, self._load = database, old, load
        self._manifest = _next_manifest(database, old, load)
        self._changed: dict[str, Document] = {}
        self._stored: dict[str, tuple[str, int]] = {}
        self._gone: list[str] = []
        self._skipped: list[tuple[str, int, str]] = []
        self._notes: list[str] = []

    @cached_property
    def _numbering(self) -> Numbering:
        load = self._load
        return Numbering(self._database, self._manifest, append=load.append, update=load.update, replace=load.replace)

    def take(self, file: "DocumentTable") -> None:
        load, manifest = self._load, self._manifest
        rows = rows_of(file, manifest.reading.get("no_split", False))
        made = [row.document(row.id or "") for row in rows]
        if "id" in file.columns:
            reserve(manifest, (document.id for document in made))
        else:
            rows, made = self._numbered(file, rows, made)
        if self._database:
            self._stored |= stored_under(self._database, [document.id for document in made])
        known = {document.id for document in made if document.id in self._stored or document.id in self._changed}
        changes = self._changes(
            [(row, document) for row, document in zip(rows, made, strict=True) if document.id in known]
        )
        if "id" in file.columns and (load.replace or not load.update):
            self._check_related(file, rows, changes, len(known))
        if load.replace:
            self._changed |= {document.id: document for document in made}
            return
        new = [(row, document) for row, document in zip(rows, made, strict=True) if document.id not in known]
        added = self._with_text(file, new, len(known))
        if "id" in file.columns and manifest.exports and not load.append:
            self._refuse_numbered(file, added)
        self._changed |= {document.id: document for document in added}
        self._changed |= {new.id: new for _, _, new in changes}

    def finish(self) -> Plan:
        load, changed = self._load, self._changed
        self._survey([document.text for document in changed.values()])
        tables = CorpusTables(list(changed.values()), self._manifest, load.scored)
        if self._database and load.replace:
            _refuse_broken_replacement(self._database, load, tables)
            if removed := len(set(stored_ids(self._database)) - changed.keys()):
                self._notes.append(f"--replace removes {removed:,} stored document(s) that are not in the input.")
        stored = {name: size for name, (_, size) in self._stored.items() if name in changed}
        added = [document for name, document in changed.items() if load.replace or name not in stored]
        self._notes += repeat_notes(None if load.replace else self._database, added)
        read, skipped = sum(file.read for file in load.files), sum(file.skipped.height for file in load.files)
        skipped += len(self._skipped)
        counts = {"read": read, "loaded": len(changed), "unchanged": read - skipped - len(changed), "skipped": skipped}
        counts |= {"added": len(changed) - len(stored), "replaced": len(stored)}
        return Plan(tables, not self._old or load.replace, stored, self._gone, counts, self._skipped, self._notes)

    def _survey(self, texts: list[str]) -> None:
        """A new corpus takes settings from its texts. A stored one keeps its own, and hears where they do not fit."""
        manifest = self._manifest
        if self._old and not self._load.replace:
            notes = survey.new_language_notes(texts, manifest.settings)
        else:
            manifest.settings, notes = survey.settings_for(texts, self._load.options)
        self._notes += notes + survey.repetition_notes(texts, manifest.settings)

    def _numbered(
        self, file: "DocumentTable", rows: list[Row], made: list[Document]
    ) -> tuple[list[Row], list[Document]]:
        """The rows with their ids, less those that were deleted."""
        load, first = self._load, self._manifest.next_id
        numbering = self._numbering
        ids = numbering.ids(file.source, file.path, made)
        if (again := len(ids) - (self._manifest.next_id - first)) and not load.replace:
            way_out = "This very file was loaded before." if load.append else "--append would add them as new ones."
            self._notes.append(f"{file.source} has no ids; {again:,} of its rows were loaded before. {way_out}")
        reason = "was deleted, and stays so"
        self._skipped += [
            (file.source, row.number, reason) for row, name in zip(rows, ids, strict=True) if name in numbering.deleted
        ]
        kept = [place for place, name in enumerate(ids) if name not in numbering.deleted]
        # Such a row is known by its whole text, so no part of that can be left to the stored document.
        rows = [rows[place]._replace(texts=[made[place].text]) for place in kept]
        return rows, [made[place]._replace(id=ids[place]) for place in kept]

    def _changes(self, known: list[tuple[Row, Document]]) -> list[corrections.Change]:
        """What rows change in the documents that have their ids. A row that equals its document is not even read."""
        pending = [
            (row, document.id)
            for row, document in known
            if document.id in self._changed or not row.has_text or self._stored[document.id][0] != document.digest
        ]
        before = dict(self._changed)
        if self._database and self._old:
            unread = [name for _, name in pending if name not in before]
            before |= zip(unread, stored_documents(self._database, self._old, unread), strict=True)
        changes = [(row, before[name], row.applied_to(before[name])) for row, name in pending]
        return [(row, old, new) for row, old, new in changes if new.digest != Document.of(*old[:4]).digest]

    def _check_related(
        self, file: "DocumentTable", rows: list[Row], changes: list[corrections.Change], known: int
    ) -> None:
        unrelated = corrections.unrelated(changes, rows, self._old) if self._old and changes else []
        if not unrelated:
            return
        row, old, new = unrelated[0]
        texts = f"{_excerpt(new.text)} in the place of {_excerpt(old.text)}" if row.has_text else "other columns"
        example = f"row {row.number} puts {texts} under the id {old.id!r}"
        if not corrections.are_too_many(len(unrelated), known):
            self._notes.append(f"{file.source} rewrites the whole text of {len(unrelated):,} document(s): {example}.")
        elif self._load.replace:
            self._gone += [old.id for _, old, _ in unrelated]
        else:
            raise InputError(
                f"{len(unrelated):,} row(s) of {file.source} share only an id with a stored document: {example}. "
                "Nothing was changed. Use --update to replace those documents, or --id '' to add the rows as new ones."
            )

    def _refuse_numbered(self, file: "DocumentTable", added: list[Document]) -> None:
        if (count := self._numbering.count_numbered(added)) > min(2, len(added) / 2):
            raise InputError(
                f"{count:,} row(s) of {file.source} were loaded before without their ids, and would count twice. "
                "Use --replace to start again from this file, --id '' to ignore its ids, or --append to add them."
            )

    def _with_text(self, file: "DocumentTable", new: list[tuple[Row, Document]], known: int) -> list[Document]:
        """The new documents. A file without the text can change stored documents, and add none."""
        if not file.lacking:
            return [document for _, document in new]
        if len(new) > known:
            raise InputError(
                f"{file.source} has no column {file.lacking[0]!r}, so it can only change stored documents, and "
                f"{len(new):,} of its ids, such as {new[0][1].id!r}, are not stored. Choose the text with --text."
            )
        self._skipped += [(file.source, row.number, "has no text, and its id is not stored") for row, _ in new]
        return []


def _next_manifest(database: Database | None, old: Manifest | None, load: Load) -> Manifest:
    """The manifest after this load: its settings, and how its files were read."""
    if database and old and not load.replace:
        manifest = deepcopy(old)
        if old.is_demo and not load.append and any(file.columns["text"] != old.roles["text"] for file in load.files):
            raise InputError(
                f"{database.name} holds the demo's tickets. Put your documents in their place with --replace, "
                "beside them with --append, or elsewhere with --db."
            )
        _refuse_other_options(old.settings, load.options)
        manifest.is_demo = old.is_demo and not load.append
    else:
        manifest = Manifest(Settings(), is_demo=load.is_demo)
        if old:
            manifest.hide, manifest.unhide, manifest.next_id = old.hide, old.unhide, old.next_id
            manifest.exports, manifest.codes = deepcopy(old.exports), without_topics(old)
    for file in load.files:
        manifest.columns = list(dict.fromkeys(manifest.columns + file.extra.columns))
        for role, names in file.columns.items():
            # The first name is the one that later loads look for first, so a file of corrections only adds its own.
            # Selections know a label or date by every name that it has had.
            earlier = [] if role == "text" and not file.lacking else manifest.roles.get(role, [])
            leads = role in file.named and not file.lacking
            manifest.roles[role] = list(dict.fromkeys(names + earlier if leads else earlier + names))
        manifest.reading = file.reading | manifest.reading if file.lacking else manifest.reading | file.reading
        if load.no_split or "split" in file.named:
            manifest.reading["no_split"] = load.no_split
    return manifest


def _refuse_broken_replacement(database: Database, load: Load, tables: CorpusTables) -> None:
    way_out = f"{database.name} was left as it is. Mend the input, or `graphwords drop` the corpus first."
    for file in load.files:
        if file.malformed > _MOST_BAD_ROWS * file.read:
            raise InputError(
                f"{file.malformed:,} of the {file.read:,} rows of {file.source} cannot be read, so {way_out}"
            )
    if not tables.tokens.terms:
        raise InputError(f"No text of the input holds a word, so {way_out}")


def _refuse_other_options(stored: Settings, options: dict[str, Any]) -> None:
    asked = stored.changed(**survey.plain_options(options))
    old, new = stored.to_options(), asked.to_options()
    if set(asked.languages) <= set(stored.languages):
        new["language"] = old["language"]
    if options.get("strip_repeated") is True:
        new.setdefault("strip_repeated", True)
    for name in TEXT_OPTIONS:
        if new.get(name) != old.get(name):
            flag = _FLAGS.get(name, name.replace("_", "-"))
            raise InputError(
                f"The stored corpus was loaded with another --{flag}. Leave the option out to add to it, "
                "change it with `graphwords rebuild`, or start again with --replace."
            )


def _excerpt(text: str) -> str:
    words = " ".join(text.split())
    return repr(words if len(words) <= 40 else words[:37] + "...")
