"""The commands that show a corpus or hand it on."""

from typing import TYPE_CHECKING, Any

import click

from graphwords.analytics.choices import PERIODS
from graphwords.cli import options as shared
from graphwords.cli.guard import Destination
from graphwords.cli.output import Output

if TYPE_CHECKING:
    from graphwords.corpus import Corpus

_stored_options = shared.stack(shared.corpus_option, shared.output_options)


@click.command()
@click.option("--open/--no-open", "launch", default=True, help="Open the page, or only print its address.")
@click.option(
    "-o",
    "--output",
    "folder",
    type=Destination(may_be_folder=True),
    metavar="FOLDER",
    help="Write the favourites and style here.  [default: . for a URI]",
)
@_stored_options
def dashboard(corpus: "Corpus", output: Output, launch: bool, folder: str | None) -> None:
    """Open Neo4j Browser with a guide to the corpus.

    For a server of your own, write the guide's queries as favourites, and its style, to import into Browser.

    \b
    Example:
      graphwords dashboard
    """
    places = corpus.dashboard(folder)
    output.show(places)
    if launch and "browser" in places:
        click.launch(places["browser"].iloc[0])


@click.command()
@click.option(
    "-o",
    "--output",
    "path",
    type=Destination(),
    metavar="FILE",
    default="report.html",
    show_default=True,
    help="The page.",
)
@click.option("--title", help="Its heading.")
@click.option("--across", metavar="COLUMN", help="Break the topics, codes and labels down by a column.")
@click.option("--mean", metavar="COLUMN", help="Add each one's mean, such as that of a score.")
@click.option("--every", type=shared.choice(*PERIODS), help="The trends' period.  [default: what suits the dates]")
@shared.selection_options
@_stored_options
def report(corpus: "Corpus", output: Output, path: str, **options: Any) -> None:
    """Write one HTML page of findings, for people without Neo4j.

    It has the topics, codes and labels with their trends, what is rising, and a network of terms. It works offline,
    and a click on a count shows documents behind it.

    \b
    Example:
      graphwords report --across product --mean score
      graphwords report -o march.html --since 2026-03 --until 2026-03 --title "Tickets in March"
    """
    output.show(corpus.report(path, **options))


@click.command()
@click.option(
    "-o",
    "--output",
    "path",
    type=Destination(),
    metavar="FILE",
    required=True,
    help="X.graphml, or X.csv beside X.nodes.csv.",
)
@click.option("--document", metavar="ID", help="This document's graph.")
@click.option("--label", metavar="NAME", help="This label's graph.")
@shared.selection_options
@click.option("--topics", is_flag=True, help="The sparse network behind the topics.")
@click.option("--visible", is_flag=True, help="Leave hidden terms out.")
@click.option("--limit", type=click.IntRange(min=1), help="Keep only this many of the strongest edges.")
@_stored_options
def export(corpus: "Corpus", output: Output, path: str, **options: Any) -> None:
    """Write a graph as GraphML or CSV, for Gephi or networkx.

    By default it is the whole collection's, with every stored property.

    \b
    Example:
      graphwords export -o billing.graphml --label billing --visible --limit 200
    """
    output.show(corpus.export(path, **options))
