"""The command that shows the whole job on the bundled tickets."""

import shlex
from typing import TYPE_CHECKING

import click

from graphwords.cli import options as shared
from graphwords.cli.evaluate import show_evaluation
from graphwords.cli.output import Output

if TYPE_CHECKING:
    from graphwords.corpus import Corpus


@click.command()
@shared.corpus_option
@shared.quiet_option
def demo(corpus: "Corpus") -> None:
    """Load, rank, query and classify 400 model-written support tickets.

    \b
    Example:
      graphwords demo --db demo.db
    """
    output, stored = Output(), corpus.demo()
    given = click.get_current_context().params["db"]
    db = f" --db {shlex.quote(given)}" if given else ""

    def step(title: str, command: str) -> None:
        click.echo(f"\n{click.style(title, bold=True)}  {click.style(f'graphwords {command}{db}', dim=True)}")

    step("Fictional, model-written support tickets, as graphs in Neo4j", "stats")
    output.show(stored)
    step("The terms that carry the topics", "terms --by topical")
    output.show(corpus.terms(by="topical", limit=8), bar="score")
    step("What goes with login", "neighbors login")
    output.show(corpus.neighbors("login", limit=6), bar="score")
    step("Routing tickets to their queues", "evaluate --classifier svm --classifier fused")
    show_evaluation(corpus.evaluation(scheme="tw-icw-lw", classifier=["svm", "fused"]), output)
    click.secho("\nNext", bold=True)
    steps = {"context login loop": "read the passages behind an edge", "dashboard": "explore in Neo4j Browser"}
    if corpus.database.server:
        steps["dashboard"] += f", at {corpus.database.server.browser_url}"
        steps["db stop"] = "stop the server, which runs until then"
    for command, purpose in steps.items():
        click.echo(f"  graphwords {command + db:{18 + len(db)}}  # {purpose}")
