"""The writer for large loads into a managed store: tables as files for Neo4j's offline importer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from graphwords.db.managed.importer import BUFFER_BYTES, Tables
from graphwords.db.manifest import State
from graphwords.loader.documents import Document
from graphwords.loader.staging import StagedBatch
from graphwords.loader.tables import CorpusTables, GraphTables
from graphwords.progress import progress
from graphwords.threads import chunks, offsets_of

_LONGEST_CELL = 1000
_CHUNK_TOKENS = 1_000_000
_NUMBER_BYTES = 24
_DAY = ":day"  # among dates with times, those at midnight, which are stored as days
_Groups = dict[tuple[str, ...], list[Path]]  # the files that share a label or type, and a header
_ENDS = {"source": ":START_ID", "target": ":END_ID"}
_PLAIN_NAME = re.compile(r"\w+([ -]\w+)*", re.ASCII)  # a header gives punctuation a meaning
_TYPE_NAMES: dict[Any, str] = {pl.Boolean: ":boolean", pl.Date: ":date", pl.Datetime: ":localdatetime"}


class ImportFiles:
    """Node and relationship files in a directory. Nodes get consecutive ids, in the order of adding."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._next_node = self._files = 0
        self.whole_bytes = 0  # the size of the largest file that the importer must read whole
        self._shared: dict[tuple[str, ...], Path] = {}
        self._nodes: _Groups = defaultdict(list)
        self._relationships: _Groups = defaultdict(list)

    @property
    def tables(self) -> tuple[Tables, Tables]:
        nodes, relationships = (
            [(key[0], files) for key, files in groups.items()] for groups in (self._nodes, self._relationships)
        )
        return nodes, relationships

    def add_nodes(self, label: str, nodes: pl.DataFrame) -> int:
        """Gives the first one's id."""
        first, self._next_node = self._next_node, self._next_node + len(nodes)
        # The id comes first, since a file that began with a text could pass for a zip file or lose a byte order mark.
        nodes = pl.DataFrame({":ID": np.arange(first, self._next_node)}).hstack(nodes.get_columns())
        if _DAY in nodes:  # A header gives each column one type.
            self._write(self._nodes, label, nodes.drop_nulls(_DAY).drop("date").rename({_DAY: "date"}))
            nodes = nodes.filter(nodes[_DAY].is_null()).drop(_DAY)
        self._write(self._nodes, label, nodes)
        return first

    def add_relationships(self, kind: str, relationships: pl.DataFrame, sources: int, targets: int) -> None:
        """`sources` and `targets` are the ids at which the numbering of each end starts."""
        ends = pl.col("source").cast(pl.Int64) + sources, pl.col("target").cast(pl.Int64) + targets
        self._write(self._relationships, kind, relationships.with_columns(ends).rename(_ENDS))

    def add_graphs(self, label: str, graphs: GraphTables, owners: int, terms: int) -> None:
        first = self.add_nodes(label, graphs.nodes.drop("owner", "term"))
        rows = pl.int_range(pl.len())
        self.add_relationships("CONTAINS", graphs.nodes.select(source="owner", target=rows), owners, first)
        self.add_relationships("OF", graphs.nodes.select(source=rows, target="term"), first, terms)
        self.add_relationships("CO_OCCURS", graphs.edges, first, first)

    def _write(self, groups: _Groups, name: str, table: pl.DataFrame) -> None:
        """Short rows of one line go to their group's one large file, and others to files that fit the buffer."""
        if not len(table):
            return
        typed = {column: column + _type_of(kind) for column, kind in table.schema.items() if column[0] != ":"}
        key, table = (name, *typed.values()), table.rename(typed)
        texts = [column for column in table if column.dtype == pl.String]
        sizes = np.full(len(table), _NUMBER_BYTES * table.width)
        for column in texts:
            sizes += column.str.len_bytes().fill_null(0).to_numpy()
        if sizes.max() < BUFFER_BYTES // 4 and not any(column.str.contains(r"[\r\n]").any() for column in texts):
            is_first = not groups[key]
            self._shared[key] = self._shared.get(key) or self._new_file(groups[key])
            with self._shared[key].open("ab") as file:
                table.write_csv(file, include_header=is_first)
            return
        for first, last in chunks(offsets_of(sizes), BUFFER_BYTES):
            path = self._new_file(groups[key])
            table[first:last].write_csv(path, include_header=len(groups[key]) == 1)
            self.whole_bytes = max(self.whole_bytes, path.stat().st_size)

    def _new_file(self, group: list[Path]) -> Path:
        self._files += 1
        group.append(self._directory / f"{self._files}.csv")
        return group[-1]


def write_files(
    directory: Path, tables: CorpusTables, columns: dict[str, type], batches: Iterable[StagedBatch], deleted: list[str]
) -> ImportFiles:
    """The files of a store that holds these graphs, staged batches and notes of deleted rows, ready to be restored."""
    files, labels = ImportFiles(directory), tables.label_table()
    unranked = "" if tables.scored else ":GraphwordsUnranked"
    files.add_nodes("Corpus", pl.DataFrame([tables.manifest.advance(State.RESTORING)]))
    files.add_nodes("GraphwordsParcel", pl.DataFrame([batch._asdict() for batch in batches]))
    files.add_nodes("GraphwordsDeleted", pl.DataFrame({"digests": deleted}))
    first_label = files.add_nodes("Label" + unranked, labels)
    spans = chunks(tables.tokens.offsets, _CHUNK_TOKENS)
    first_document, *_ = [files.add_nodes("Document" + unranked, _documents(tables, columns, *span)) for span in spans]
    place = {name: index for index, name in enumerate(tables.labels)}
    ties = [(row, place[name]) for row, document in enumerate(tables.documents) for name in document.labels]
    ends = {"source": pl.Int64, "target": pl.Int64}
    files.add_relationships("HAS_LABEL", pl.DataFrame(ties, ends, orient="row"), first_document, first_label)
    with progress("Building graphs", len(tables.documents)) as advance:
        nodes, edges = tables.collection()
        first_term = files.add_nodes("Term", nodes.drop("term"))
        files.add_relationships("CO_OCCURS", edges, first_term, first_term)
        for nodes, edges in tables.label_graphs(_CHUNK_TOKENS):
            named = nodes.with_columns(label=labels["name"].gather(nodes["owner"]))
            files.add_graphs("LabelTerm", GraphTables(named, edges), first_label, first_term)
        for first, last in spans:
            files.add_graphs("DocumentTerm", tables.document_graphs(first, last), first_document, first_term)
            advance(last - first)
    return files


def importable_columns(documents: list[Document]) -> dict[str, type]:
    """The commonest type of each column that the importer can take, since it gives a whole column one type."""
    counts = Counter((name, _plain_type(value)) for document in documents for name, value in document.others.items())
    columns = {name: kind for (name, kind), _ in counts.most_common()[::-1] if kind and _PLAIN_NAME.fullmatch(name)}
    return columns | ({"date": datetime, _DAY: date} if counts["date", datetime] and counts["date", date] else {})


def unimported_properties(documents: list[Document], columns: dict[str, type]) -> Iterable[tuple[str, dict[str, Any]]]:
    """Each document's properties that do not fit these columns."""
    for document in documents:
        if rest := {name: value for name, value in document.others.items() if not _has_column(name, value, columns)}:
            yield document.id, rest


def _plain_type(value: Any) -> type | None:
    """The type of a value that comes through a CSV file unchanged."""
    match value:
        case str():
            is_plain = 0 < len(value) < _LONGEST_CELL and value.isprintable() and value == value.strip()
        case int() | float():
            is_plain = abs(value) < 2**63  # false for NaN too
        case datetime():
            is_plain = value.tzinfo is None
        case _:
            is_plain = True
    return type(value) if is_plain and type(value) in (str, bool, int, float, date, datetime) else None


def _fits(value: Any, kind: type | None) -> bool:
    return kind is not None and _plain_type(value) is kind


def _has_column(name: str, value: Any, columns: dict[str, type]) -> bool:
    if name == _DAY:  # a file's own column of that name
        return False
    return _fits(value, columns.get(name)) or (name == "date" and _fits(value, columns.get(_DAY)))


def _type_of(kind: pl.DataType) -> str:
    return ":long" if kind.is_integer() else ":double" if kind.is_float() else _TYPE_NAMES.get(kind.base_type(), "")


def _documents(tables: CorpusTables, columns: dict[str, type], first: int, last: int) -> pl.DataFrame:
    documents = tables.documents[first:last]
    table = {name: [getattr(document, name) for document in documents] for name in ("id", "text", "digest")}
    for name, kind in columns.items():
        key = "date" if name == _DAY else name
        table[name] = [value if _fits(value := document.others.get(key), kind) else None for document in documents]
    schema = dict.fromkeys(table, str) | columns
    return pl.DataFrame(table, schema).with_columns(terms=tables.document_sizes[first:last])
