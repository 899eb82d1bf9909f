"""The commands that find topics, key phrases and documents."""

from typing import TYPE_CHECKING, Any

import click

from graphwords.cli import options as shared
from graphwords.cli.output import Output

if TYPE_CHECKING:
    import pandas as pd

    from graphwords.corpus import Corpus

_BLOCKS = "▁▂▃▄▅▆▇█"
_MOST_PERIODS = 6  # more do not fit a terminal as columns


def _query_options(limit: int) -> shared.Decorator:
    return shared.stack(
        shared.selection_options, shared.limit_option(limit), shared.corpus_option, shared.output_options
    )


@click.command()
@click.option("--resolution", type=float, help="Higher gives more topics, and replaces the stored ones.  [default: 1]")
@click.option("--across", metavar="COLUMN", help="Count by a column, or by day, week, month, quarter or year.")
@click.option("--shares", is_flag=True, help="With --across, each topic's share of a group's documents.")
@click.option("--quotes", type=click.IntRange(min=0), help="Quotes for each topic.  [default: 1; 0 with --across]")
@_query_options(30)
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
    """Each topic's line, with its quotes under its terms."""
    sizes = table.attrs.get("groups", {})
    shown = table[["topic", "documents"]].assign(terms=[", ".join(own[: 4 if sizes else None]) for own in table.terms])
    if "change" in table:
        shown["change"] = [f"{change:+.1%}" for change in table["change"]]
    if "change" in table and len(sizes) > _MOST_PERIODS:
        periods = [name for name in sizes if name[0].isdigit()]
        cells = (table[periods] / (1 if shares else [sizes[name] or 1 for name in periods])).fillna(0).to_numpy()
        lines = ["".join(_BLOCKS[round(7 * cell / (row.max() or 1))] for cell in row) for row in cells]
        shown[f"from {periods[0]}"] = lines
    else:
        shown = shown.join(table[list(sizes)])
    rows: list[list[Any]] = []
    for row, own in zip(shown.itertuples(index=False), table.to_dict("records"), strict=True):
        rows.append(list(row))
        for name, quote in zip(own.get("quote_ids", ()), own.get("quotes", ()), strict=True):
            rows.append([None, None, f"“{quote}” ({name})", *[None] * (len(row) - 3)])
    output.show_rows(list(shown), rows, None if sizes else "documents", {"topic": "bold", "change": "right"})
