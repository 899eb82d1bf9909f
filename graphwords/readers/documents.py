"""One source's rows to documents: the roles, the rows that are none, and the checks on each value."""

import logging
from dataclasses import replace
from typing import Any

import polars as pl

from graphwords.errors import InputError
from graphwords.readers import limits
from graphwords.readers.cells import blank_positions, join_labels, parse_labels, trimmed
from graphwords.readers.columns import ROLE_NAMES, NoTextError, choose_columns, name_key, quoted
from graphwords.readers.dates import AmbiguousDateError, DateError, are_mostly_dates, parse_dates
from graphwords.readers.exports import JIRA, SURVEYMONKEY
from graphwords.readers.extra import stored_names, with_decimal_points, without_missing
from graphwords.readers.ids import FLOATED, ROUNDED, StandIns, why_no_ids
from graphwords.readers.options import ReadOptions
from graphwords.readers.surveys import Heading, read_heading
from graphwords.readers.table import IS_TOTALS, REPEATS_HEADER, SKIPPED_SCHEMA, DocumentTable, RawRows
from graphwords.settings import COLUMN_BREAK

log = logging.getLogger("graphwords")
_JIRA_COMMENT_START = r"^[^;\n]{6,20} [0-9]{1,2}:[0-9]{2}[^;\n]{0,10};[^;\n]*;"  # its date and author


class UnsettledDatesError(InputError):
    """Nothing in the rows so far says whether the day or the month comes first."""


class DocumentMaker:
    """Turns batches of one source into tables whose `extra` is not typed yet. The first batch settles the roles."""

    def __init__(self, source: str, options: ReadOptions) -> None:
        self._source = source
        self._options = options
        self._date_order = options.date_order
        self._label_separator = options.label_separator or options.remembered.options.get("label_separator")
        self._columns: dict[str, list[str]] = {}
        self._names: dict[str, None] = {}
        self._heading = Heading()
        self._copies: dict[str, list[str]] = {}  # the further columns under the header of a text or label column
        self._stand_ins = StandIns()
        self._has_floated_ids = True
        self._has_made = False

    def make(self, rows: RawRows) -> DocumentTable:
        """After `UnsettledDatesError`, call it again with the same rows and more."""
        if not self._has_made:
            self._heading = read_heading(rows)
            rows = rows.without(pl.Series(range(self._heading.rows), dtype=pl.UInt32))
        rows = self._with_known_columns(self._heading.applied(rows))
        if is_first := not self._columns:
            self._choose(rows)
        rows = self._only_documents(rows)
        if is_first:
            self._drop_wrong_guesses(rows)
            self._explain(rows)
        rows = self._with_ids(rows)
        dates, ids = self._dates(rows), self._ids(rows)
        self._has_made = True
        documents = pl.DataFrame(
            {
                "source": pl.repeat(self._source, len(rows.numbers), dtype=pl.String, eager=True),
                "row": rows.numbers,
                "id": self._within(rows, ids, "id", limits.KEY_CHARACTERS),
                "text": self._within(rows, self._text(rows), "text", limits.CELL_CHARACTERS),
                "labels": self._labels(rows),
                "split": self._key(rows, "split").str.to_lowercase().str.replace("^(train|test)ing$", "$1"),
                "fold": self._key(rows, "fold"),
                "date": dates,
            }
        )
        skipped = [(self._source, number, reason) for number, reason in sorted(rows.skipped)]
        skipped_frame = pl.DataFrame(skipped, SKIPPED_SCHEMA, orient="row")
        return DocumentTable(
            documents,
            self._extra(rows),
            rows.cells,
            skipped_frame,
            self._columns,
            rows.html,
            self._source,
            named=frozenset(role for role, names in self._options.named().items() if any(names)),
            reading=self._reading(),
            extra_names=self._extra_names(),
            keys=rows.keys,
        )

    def _with_known_columns(self, rows: RawRows) -> RawRows:
        """Every column met so far, less the unnamed ones that have held nothing."""
        for column in rows.cells.iter_columns():
            if column.name not in rows.unnamed or len(blank_positions(column.to_frame())) < len(column):
                self._names[column.name] = None
        limits.check_columns(self._source, len(self._names))
        absent = pl.repeat(None, len(rows.numbers), dtype=pl.String, eager=True)
        columns = [rows.cells.get_column(name, default=absent).alias(name) for name in self._names]
        return replace(rows, cells=pl.DataFrame(columns))

    def _choose(self, rows: RawRows) -> None:
        if not self._names:
            problem = "has no rows: row {} {}".format(*rows.skipped[0]) if rows.skipped else "is empty"
            raise InputError(f"{self._source} {problem}. Check the export that made it.")
        try:
            self._columns = choose_columns(self._source, self._heading.names(list(self._names)), self._options)
        except NoTextError as error:
            raise InputError(f"{error}{self._heading.suggestion(rows.cells)}") from None
        chosen = {name for names in self._columns.values() for name in names}
        for name, first in rows.repeats.items():
            if name not in chosen and first in (*self._columns["text"], *self._columns.get("label", ())):
                self._copies.setdefault(first, []).append(name)

    def _is_guessed(self, role: str) -> bool:
        """Whether the role has a column that no option names and no earlier file had."""
        if role not in self._columns or self._options.named()[role]:
            return False
        names, earlier = self._heading.names(list(self._names)), self._options.remembered.roles.get(role, ())
        return self._columns[role][0] not in (*earlier, *map(names.find, earlier))

    def _drop_wrong_guesses(self, rows: RawRows) -> None:
        for role, check in (("id", self._why_no_ids), ("date", self._why_no_dates)):
            if self._is_guessed(role):
                name = self._columns[role][0]
                if (
                    reason := "it holds lists"
                    if rows.cells[name].dtype == pl.List
                    else check(rows, name_key(name) == role)
                ):
                    message = "%s: the column %r is kept as an ordinary one, and not as the %s: %s."
                    log.warning(message, self._source, name, role, reason.removesuffix("."))
                    del self._columns[role]

    def _why_no_ids(self, rows: RawRows, has_role_name: bool) -> str | None:
        if has_role_name and "id" in self._options.remembered.roles:
            return None  # the file may hold stored documents, which would then count twice
        flaw = why_no_ids(self._key(rows, "id").filter(self._has_text(rows)), has_role_name)
        return flaw and f"it has {flaw}"

    def _why_no_dates(self, rows: RawRows, has_role_name: bool) -> str | None:
        if has_role_name:  # a slip among real dates is an error, since it can be mended
            are_dates = are_mostly_dates(without_missing(self._key(rows, "date")))
            return None if are_dates else "most of its values are not dates"
        try:
            self._dates(rows)
        except InputError as error:
            return str(error).removeprefix(f"{self._source}, ")
        return None

    def _explain(self, rows: RawRows) -> None:
        guessed = [
            f"--{role} {quoted(name)}"
            for role, names in self._columns.items()
            if self._is_guessed(role)
            for name in names
        ]
        if guessed and (program := self._heading.export.program):
            log.info("%s is read as an export of %s: %s.", self._source, program, " ".join(guessed))
        for name, copies in self._copies.items():
            log.info("%s has %d columns named %s, and all are read.", self._source, len(copies) + 1, quoted(name))
        text = self._columns["text"][0]
        earlier = [name_key(name) for names in self._options.remembered.roles.values() for name in names]
        recalled = [
            f"--{role} {quoted(name)}"
            for role, names in self._columns.items()
            for name in names
            if name in self._names and name_key(name) in earlier and name_key(name) not in ROLE_NAMES[role]
            if not self._options.named()[role]
        ]
        if recalled:
            log.info("%s is read like the earlier files: %s.", self._source, " ".join(recalled))
        if len(self._names) == 1 and not self._options.text and name_key(text) not in ("text", *earlier):
            log.info("%s has one column, named %s, which is read as the text.", self._source, quoted(text))
        if "label" in self._columns and not self._label_separator:
            labels = rows.cells[self._columns["label"][0]].head(1000)
            if labels.dtype == pl.String and len(joined := labels.filter(labels.str.contains("[;|]"))):
                log.info("%s: %s is read as one label; --label-separator splits it.", self._source, quoted(joined[0]))
        for name, stored in self._extra_names().items():
            if stored != name_key(name):
                log.info("%s: the column %r goes by the name %r, as its own is taken.", self._source, name, stored)

    def _only_documents(self, rows: RawRows) -> RawRows:
        blank = blank_positions(rows.cells)
        if rows.cells.width == 1:
            # In a single column, an empty string is an empty answer and not a blank row.
            blank = blank.filter(rows.cells.to_series().gather(blank).is_null())
        rows = rows.without(blank)
        strings = [name for name, dtype in rows.cells.schema.items() if dtype == pl.String and name not in rows.unnamed]
        if len(strings) > 1:
            is_header = pl.all_horizontal(pl.selectors.by_name(name) == name for name in strings)
            rows = rows.without(rows.cells.select(is_header).to_series().arg_true(), REPEATS_HEADER)
        if len(empty := (~self._has_text(rows)).arg_true()):
            first = rows.cells.to_series().gather(empty)
            if first.dtype == pl.String and self._columns.get("label") != [first.name]:
                is_total = first.str.contains(r"(?i)^\s*(grand )?totals?:?\s*$").fill_null(False)
                rows = rows.without(empty.filter(is_total), IS_TOTALS)
        return rows

    def _has_text(self, rows: RawRows) -> pl.Series:
        return self._text(rows).str.strip_chars(COLUMN_BREAK) != ""

    @property
    def _has_unnamed_ids(self) -> bool:
        """Whether the id column was guessed, here or in the earlier files."""
        was_guessed = not self._options.id and self._options.remembered.options.get("guessed_id", False)
        return "id" in self._columns and (was_guessed or self._is_guessed("id"))

    def _reading(self) -> dict[str, Any]:
        reading = self._options.kept() | ({"settled_order": self._date_order} if self._date_order else {})
        if self._options.id or (self._has_unnamed_ids and "id" not in self._options.remembered.roles):
            reading["guessed_id"] = not self._options.id
        return reading

    def _with_ids(self, rows: RawRows) -> RawRows:
        """A blank id costs a text its row only in a column that the person named."""
        if "id" not in self._columns or not (blank := self._key(rows, "id").is_null()).any():
            return rows
        return rows.without((blank & ~self._has_text(rows) if self._has_unnamed_ids else blank).arg_true(), "has no id")

    def _ids(self, rows: RawRows) -> pl.Series:
        ids = self._key(rows, "id")
        if not self._has_made and len(rounded := ids.filter(ids.str.contains(ROUNDED))):
            message = "%s: the id %s has lost digits, as long numbers do in a spreadsheet; export the ids as text."
            log.warning(message, self._source, quoted(rounded[0]))
        self._has_floated_ids = self._has_floated_ids and ids.str.contains(FLOATED).all()
        if self._has_floated_ids:
            ids = ids.str.strip_suffix(".0")
        if "id" in self._columns and len(blank := ids.is_null().arg_true()):
            ids = ids.clone().scatter(blank, self._stand_ins.of(rows.cells[blank]))
            message = "%s has %d row(s) with no id. Each gets one made from its cells, such as %r in row %d."
            log.warning(message, self._source, len(blank), ids[blank[0]], rows.numbers[blank[0]])
        return ids

    def _key(self, rows: RawRows, role: str) -> pl.Series:
        if role not in self._columns:
            return pl.repeat(None, len(rows.numbers), dtype=pl.String, eager=True)
        column = rows.cells[self._columns[role][0]]
        if column.dtype == pl.List:
            raise InputError(f"{self._source}: the column {column.name!r} holds lists; choose another with --{role}.")
        return trimmed(column)

    def _text(self, rows: RawRows) -> pl.Series:
        names = self._columns["text"]
        lacking = [name for name in names if name not in self._names]
        if lacking and not self._copies.keys().isdisjoint(names):  # the stored text's parts could not be told apart
            raise InputError(f"{self._source} lacks the text column {lacking[0]!r}; name all of its text with --text.")
        texts = [self._text_under(rows, name).fill_null("") for name in names]
        return texts[0] if len(texts) == 1 else pl.select(pl.concat_str(texts, separator=COLUMN_BREAK)).to_series()

    def _text_under(self, rows: RawRows, name: str) -> pl.Series:
        """The text of all the columns under one header. Blank ones add nothing, since their number varies."""
        export, wrapper = self._heading.export, self._heading.export.wrappers[0]
        absent = pl.repeat(None, len(rows.numbers), dtype=pl.String, eager=True)
        columns = [rows.cells.get_column(each, default=absent) for each in (name, *self._copies.get(name, ()))]
        columns = [column.list.join("\n") if column.dtype == pl.List else column for column in columns]
        if export is JIRA and name_key(name) == "comment":
            columns = [column.str.replace(_JIRA_COMMENT_START, "") for column in columns]
        if len(columns) > 1:
            filled = [column.replace("", None) for column in columns]
            return pl.select(pl.concat_str(filled, separator=COLUMN_BREAK, ignore_nulls=True)).to_series()
        if export.uncut and name.removeprefix(wrapper) in export.text:
            whole = [rows.cells.get_column(wrapper + each, default=absent).replace("", None) for each in export.uncut]
            return pl.select(pl.coalesce(*whole, columns[0])).to_series()
        return columns[0]

    def _labels(self, rows: RawRows) -> pl.Series:
        names = [each for name in self._columns.get("label", ()) for each in (name, *self._copies.get(name, ()))]
        columns = [rows.cells[name] for name in names] or [self._key(rows, "label")]
        labels = join_labels([parse_labels(column, self._label_separator) for column in columns])
        if (labels.explode().str.len_bytes() > limits.KEY_CHARACTERS).any():
            longest = labels.list.eval(pl.element().sort_by(pl.element().str.len_chars())).list.last()
            self._within(rows, longest, "label", limits.KEY_CHARACTERS)
        return labels

    def _dates(self, rows: RawRows) -> pl.Series:
        column = self._key(rows, "date")
        if "date" not in self._columns:
            return column.cast(pl.Null).cast(pl.Date)
        try:
            dates, self._date_order = parse_dates(without_missing(column), self._date_order)
        except DateError as error:
            # SurveyMonkey writes the month first. A spreadsheet that turns the two about also drops AM and PM.
            is_surveymonkeys = self._heading.export is SURVEYMONKEY and column.str.ends_with("M").all()
            if isinstance(error, AmbiguousDateError) and is_surveymonkeys:
                self._date_order = "mdy"
                return self._dates(rows)
            order = self._options.remembered.options.get("settled_order")
            if isinstance(error, AmbiguousDateError) and order:
                log.info("%s: dates are read in the order %s, like those of the earlier files.", self._source, order)
                self._date_order = order
                return self._dates(rows)
            kind = UnsettledDatesError if isinstance(error, AmbiguousDateError) else InputError
            raise kind(f"{self._source}, row {rows.numbers[error.position]}, column {column.name!r}: {error}") from None
        return dates

    def _within(self, rows: RawRows, column: pl.Series, role: str, limit: int) -> pl.Series:
        if (column.str.len_bytes() > limit).any() and len(over := rows.numbers.filter(column.str.len_chars() > limit)):
            raise InputError(
                f"{self._source}, row {over[0]}: the {role} is over the limit of {limit:,} characters; "
                f"shorten it, or choose another column with --{role}."
            )
        return column

    def _extra_names(self) -> dict[str, str]:
        # A column that documents already have stays current when it gains a role, since selections know it by its name.
        kept = self._options.remembered.columns
        with_role = {name for names in self._columns.values() for name in names if name_key(name) not in kept}
        with_role.update(*(copies for name, copies in self._copies.items() if name in with_role))
        return stored_names([name for name in self._names if name not in with_role])

    def _extra(self, rows: RawRows) -> pl.DataFrame:
        columns = [rows.cells[name].alias(stored) for name, stored in self._extra_names().items()]
        return pl.DataFrame([with_decimal_points(column) for column in columns] if rows.decimal_comma else columns)
