"""Answers as people read them in a terminal. CSV and JSON get the rows unchanged."""

import math
import shutil
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from graphwords.cells import plain
from graphwords.cli.output import Output, printable

if TYPE_CHECKING:
    import pandas as pd

_SPARKS = "▁▂▃▄▅▆▇█"
_GAP = 2
_NARROWEST = 24
_OTHER_CELLS = 44  # the least width of the columns before the groups
_GROUPS_NAMED = 8
_MOST_PERIODS = 6  # more read better as a sparkline


def _as_table(show: Callable[..., None]) -> Callable[..., None]:
    @wraps(show)
    def in_any_format(output: Output, frame: "pd.DataFrame", **options: Any) -> None:
        return show(output, frame, **options) if output.format == "table" and len(frame) else output.show(frame)

    return in_any_format


@_as_table
def show_ranking(output: Output, frame: "pd.DataFrame") -> None:
    """Terms with bars. A comparison has each count beside its share, and a star where it is significant."""
    if "against" not in frame:
        return output.show(frame, bar="score")
    q_values = _starred(frame)
    if "group" in frame:
        shares = frame.columns[frame.columns.get_loc("significant") + 1 :]
        table = frame[["group", "term", "score"]].assign(q_value=q_values).join(frame[shares].map(_percent))
        return output.show(table, styles=dict.fromkeys(["q_value", *shares], "right"))
    counts = {
        name: [f"{count} {_percent(share):>4}" for count, share in zip(frame[name], frame[shares], strict=True)]
        for name, shares in (("documents", "share"), ("against", "against_share"))
    }
    effects = frame["log_ratio"].map("{:.1f}".format)
    table = frame[["term", "score"]].assign(**counts, log_ratio=effects, q_value=q_values)
    return output.show(table, bar="score", styles=dict.fromkeys(table.columns[2:], "right"))


@_as_table
def show_profile(output: Output, frame: "pd.DataFrame") -> None:
    """The one row, a field on each line."""
    row = {name: plain(value) for name, value in frame.iloc[0].items()}
    row["labels"] = [f"{name} ({count})" for name, count in zip(row["labels"], row.pop("label_documents"), strict=True)]
    row["share"], row["hidden"] = _percent(row["share"]), "yes" if row["hidden"] else "no"
    name = row.pop("term")
    lines = [(field, f"{value:.4g}" if isinstance(value, float) else value) for field, value in row.items()]
    output.show_rows(["term", name], [(field, str(cell) if isinstance(cell, int) else cell) for field, cell in lines])


@_as_table
def show_passages(output: Output, frame: "pd.DataFrame", fit: bool) -> None:
    """A passage on each line, with the matches marked and under each other."""
    from rich.cells import cell_len

    rows = [[_one_line(cell) for cell in row] for row in frame.itertuples(index=False)]
    names = max(cell_len(row[0]) for row in rows)
    before = max(cell_len(row[1]) for row in rows)
    room = sys.maxsize
    if fit and sys.stdout.isatty():
        room = max(shutil.get_terminal_size().columns - names - _GAP, 2 * _NARROWEST)
        before = min(before, max((room - max(cell_len(row[2]) for row in rows)) // 2, _NARROWEST // 2))
    for name, left, match, right in rows:
        left = _cut(left[::-1], before)[::-1]
        right = _cut(right, room - before - cell_len(match))
        marked = click.style(match, fg="cyan", bold=True) if sys.stdout.isatty() else f"[{match}]"
        gap = " " * (names - cell_len(name) + _GAP + before - cell_len(left))
        click.echo(f"{click.style(name, dim=True)}{gap}{left}{marked}{right}")


@_as_table
def show_documents(output: Output, frame: "pd.DataFrame") -> None:
    """In a terminal each text is cut to its line, unless there is only one."""
    # A file's own decimals keep their spelling: version 1.1 is not 1.1000.
    frame = frame.astype(object).map(lambda cell: str(cell) if isinstance(cell, float) and cell == cell else cell)
    if sys.stdout.isatty() and len(frame) > 1:
        others = frame.drop(columns="text")
        widths = (max(len(name), *(len(str(cell)) for cell in others[name])) + _GAP for name in others)
        room = max(shutil.get_terminal_size().columns - sum(widths), _NARROWEST)
        frame = frame.assign(text=[_cut(_one_line(text[: 4 * room]), room) for text in frame["text"]])
    output.show(frame)


@_as_table
def show_trend(output: Output, frame: "pd.DataFrame") -> None:
    """The table, and under it a sparkline for each column of shares."""
    crossed = list(frame.columns[frame.columns.get_loc("share") + 1 :])
    main = "documents" if frame["documents"].equals(frame["total"]) else "share"  # all of all is no trend
    table = frame if main == "share" else frame.drop(columns=["total", "share"])
    if crossed:
        shares = [name for name in ("share", *crossed) if name in table]
        table = table.drop(columns=shares).join(frame[shares].map(_percent))
        output.show(table, styles=dict.fromkeys(shares, "right"))
    else:
        output.show(table, bar=main)
    click.echo()
    if main == "share" or crossed:  # A thin period sets no scale.
        shares = [name for name in (main, *crossed) if name != "documents"]
        frame = frame.copy()
        frame.loc[frame["period"].isin(frame.attrs.get("thin", ())), shares] = math.nan
    for name in (main, *crossed):
        top = frame[name].max() if name == "documents" else _percent(frame[name].max())
        peak = f"highest {top} in {frame['period'][frame[name].fillna(0).idxmax()]}"
        line = click.style(_sparkline(frame[name].tolist()), fg="cyan")
        title = printable(name).ljust(max(map(len, (main, *crossed))))
        click.echo(f"{title}  {line}  {printable(peak) if frame[name].max() > 0 else ''}".rstrip())


@_as_table
def show_events(output: Output, frame: "pd.DataFrame") -> None:
    """Each event's line, and under its subject the words that rose with it and a quote."""
    rows: list[list[Any]] = []
    for event, q_value in zip(frame.to_dict("records"), _starred(frame), strict=True):
        subject = event["subject"] if event["kind"] in ("term", "pair") else f"{event['kind']}={event['subject']}"
        rows.append([event["documents"], f"{event['expected']:.1f}", q_value, event["onset"], subject])
        related = [f"with {'; '.join(event['related'])}"] * bool(event["related"])  # a topic's name has commas
        rows += [[*[None] * 4, line] for line in (*related, f"“{event['quote']}” ({event['id']})")]
    columns = ["documents", "expected", "q_value", "onset", "subject"]
    output.show_rows(columns, rows, styles=dict.fromkeys(["expected", "q_value"], "right"))


def show_matches(output: Output, table: "pd.DataFrame") -> None:
    if output.format == "table":
        table = table.drop(columns="text").rename(columns={"snippet": "text"})
    output.show(table, styles={"id": "dim"})


def show_topics(output: Output, table: "pd.DataFrame", shares: bool) -> None:
    """Each topic's line. Under its name stand its terms and quotes, and its groups if they do not fit as columns."""
    if output.format == "csv" and "quotes" in table:
        table["quotes"] = ["\n".join(quotes) for quotes in table["quotes"]]  # a quote may hold the semicolon of lists
    if output.format != "table":
        return output.show(table)
    sizes = table.attrs.get("groups", {})
    shown = table[["topic", "documents", "name"]].copy()
    if "pull" in table:
        shown = shown.join(table[["mean", "low", "high", "values", "pull"]])
    cells = table[list(sizes)]
    under: list[list[str]] = [[]] * len(table)
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    if "change" in table:
        shown["change"] = [f"{change:+z.1%}" for change in table["change"]]
    if "change" in table and len(sizes) > _MOST_PERIODS:
        rates = cells / [math.nan if name in table.attrs["thin"] else 1 if shares else sizes[name] for name in sizes]
        lines = list(map(_sparkline, rates.to_numpy().tolist()))
        if _OTHER_CELLS + len(sizes) <= room:
            shown[f"from {cells.columns[0]}"] = lines
        else:
            under = [[line] for line in lines]
    elif _OTHER_CELLS + sum(max(len(name), 6) + 2 for name in sizes) <= room:
        shown = shown.join(cells)
    elif sizes:
        under = [[_largest(row, shares)] for _, row in cells.iterrows()]
    rows: list[list[Any]] = []
    for row, topic, lines in zip(shown.itertuples(index=False), table.to_dict("records"), under, strict=True):
        quotes = zip(topic.get("quotes", ()), topic.get("quote_ids", ()), strict=True)
        rows.append(list(row))
        terms = [", ".join(topic["terms"])] * bool(topic["terms"] and not sizes)
        for line in (*terms, *lines, *(f"“{quote}” ({name})" for quote, name in quotes)):
            rows.append([None, None, line, *[None] * (len(row) - 3)])
    return output.show_rows(list(shown), rows, None if sizes else "documents", {"topic": "bold", "change": "right"})


def _starred(frame: "pd.DataFrame") -> list[str]:
    return [
        f"{'<0.001' if q < 0.001 else format(q, '.3f')}{' *'[significant]}"
        for q, significant in zip(frame["q_value"], frame["significant"], strict=True)
    ]


def _largest(cells: "pd.Series", shares: bool) -> str:
    found = cells[cells > 0].sort_values(ascending=False, kind="stable")
    named = [f"{name} {cell:{'.1%' if shares else ','}}" for name, cell in found[:_GROUPS_NAMED].items()]
    return "→ " + "; ".join(named) + "; …" * (len(found) > _GROUPS_NAMED)


def _sparkline(values: Sequence[float]) -> str:
    """From zero, which alone gets the lowest mark, to the highest value. A missing value is a gap."""
    top = max((value for value in values if value > 0), default=1)
    return "".join(" " if math.isnan(value) else _SPARKS[math.ceil(7 * (value / top))] for value in values)


def _percent(share: float) -> str:
    return "" if math.isnan(share) else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _one_line(text: str) -> str:
    """With single spaces, and a mark in place of line breaks."""
    lines = (" ".join(line.split()) for line in printable(f".{text}.").splitlines())
    return " ¶ ".join(filter(None, lines))[1:-1]


def _cut(text: str, cells: int) -> str:
    from rich.cells import cell_len, set_cell_size

    return text if cell_len(text) <= cells else set_cell_size(text, max(cells - 1, 0)) + "…"
