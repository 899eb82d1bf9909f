"""The commands that find topics, key phrases and documents."""

import shutil
import sys
from typing import TYPE_CHECKING, Any

import click

from graphwords.cli import options as shared
from graphwords.cli.answers import sparkline
from graphwords.cli.output import Output

if TYPE_CHECKING:
    import pandas as pd

    from graphwords.corpus import Corpus

_OTHER_CELLS = 44  # the least width of the columns before the groups
_GROUPS_NAMED = 8
_MOST_PERIODS = 6  # more read better as a sparkline


def _query_options(limit: int | None) -> shared.Decorator:
    return shared.stack(
        shared.selection_options, shared.limit_option(limit), shared.corpus_option, shared.output_options
    )


@click.command()
@click.option("--resolution", type=float, help="Higher gives more topics, and replaces the stored ones.  [default: 1]")
@click.option("--across", metavar="COLUMN", help="Count by a column, or by day, week, month, quarter or year.")
@click.option("--shares", is_flag=True, help="With --across, each topic's share of a group's documents.")
@click.option("--quotes", type=click.IntRange(min=0), help="Quotes for each topic.  [default: 1; 0 with --across]")
@_query_options(None)
def topics(corpus: "Corpus", output: Output, **options: Any) -> None:
    """Find groups of terms that occur together, with quotes.

    The topics are stored and kept current, so any command can then select one with --where topic=3.

    \b
    Example:
      graphwords topics --quotes 5
      graphwords topics --across week
    """
    table = corpus.topics(**options)
    if output.format == "table":
        return _show_topics(table, output, options["shares"])
    if output.format == "csv" and "quotes" in table:
        table["quotes"] = ["\n".join(own) for own in table["quotes"]]  # a quote may hold the semicolon of lists
    return output.show(table)


@click.command()
@click.argument("file", required=False)
@shared.repeatable("--document", metavar="ID", help="Only this stored document; can be repeated.")
@shared.column_options
@shared.text_options
@_query_options(10)
def keywords(corpus: "Corpus", output: Output, file: str | None, **options: Any) -> None:
    """List each document's key phrases.

    With a FILE no database is used. --limit counts the phrases of one document.

    \b
    Example:
      graphwords keywords --document T-1001
      graphwords keywords abstracts.csv --text title --text abstract --limit 5
    """
    output.show(corpus.keywords(file, **options), bar="score")


@click.command()
@click.argument("words", nargs=-1, required=True)
@_query_options(10)
def search(corpus: "Corpus", output: Output, words: tuple[str, ...], **options: Any) -> None:
    """Find the documents that are most about some words.

    \b
    Example:
      graphwords search battery drain --where product=camera
    """
    _show_documents(corpus.search(words, **options), output)


@click.command()
@click.argument("id")
@_query_options(10)
def similar(corpus: "Corpus", output: Output, **options: Any) -> None:
    """Find the documents that are most like one.

    \b
    Example:
      graphwords similar T-1001 --since 2026-02-01
    """
    _show_documents(corpus.similar(**options), output)


def _show_documents(table: "pd.DataFrame", output: Output) -> None:
    if output.format == "table":
        table = table.drop(columns="text").rename(columns={"snippet": "text"})
    output.show(table, styles={"id": "dim"})


def _show_topics(table: "pd.DataFrame", output: Output, shares: bool) -> None:
    """Each topic's line. Under its terms stand its quotes, and its groups if they do not fit as columns."""
    sizes = table.attrs.get("groups", {})
    shown = table[["topic", "documents"]].assign(terms=[", ".join(own[: 4 if sizes else None]) for own in table.terms])
    cells = table[list(sizes)]
    under: list[list[str]] = [[]] * len(table)
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    if "change" in table:
        shown["change"] = [f"{change:+.1%}" for change in table["change"]]
    if "change" in table and len(sizes) > _MOST_PERIODS:
        lines = list(map(sparkline, (cells if shares else cells / list(sizes.values())).to_numpy().tolist()))
        if _OTHER_CELLS + len(sizes) <= room:
            shown[f"from {cells.columns[0]}"] = lines
        else:
            under = [[line] for line in lines]
    elif _OTHER_CELLS + sum(max(len(name), 6) + 2 for name in sizes) <= room:
        shown = shown.join(cells)
    elif sizes:
        under = [[_largest(own, shares)] for _, own in cells.iterrows()]
    rows: list[list[Any]] = []
    for row, own, lines in zip(shown.itertuples(index=False), table.to_dict("records"), under, strict=True):
        quotes = zip(own.get("quotes", ()), own.get("quote_ids", ()), strict=True)
        rows.append(list(row))
        for line in (*lines, *(f"“{quote}” ({name})" for quote, name in quotes)):
            rows.append([None, None, line, *[None] * (len(row) - 3)])
    output.show_rows(list(shown), rows, None if sizes else "documents", {"topic": "bold", "change": "right"})


def _largest(cells: "pd.Series", shares: bool) -> str:
    found = cells[cells > 0].sort_values(ascending=False, kind="stable")
    named = [f"{name} {cell:{'.1%' if shares else ','}}" for name, cell in found[:_GROUPS_NAMED].items()]
    return "→ " + "; ".join(named) + "; …" * (len(found) > _GROUPS_NAMED)
