"""The command that shows the whole job on the bundled tickets."""

import shlex
import textwrap
from functools import partial
from typing import TYPE_CHECKING

import click

from graphwords.cli import answers
from graphwords.cli import options as shared
from graphwords.cli.output import Output
from graphwords.notes import with_notes

if TYPE_CHECKING:
    from graphwords.corpus import Corpus

_RELEASE_DAY = "2026-03-09"
_NEW_TICKETS = ["Two payments left my card today", "My parcel is a week late", "The password reset never comes"]
_MOST_TOPICS = 7
_WIDTH = 100
_quietly = partial(with_notes, quiet=True)  # the notes of five commands would push the answers off the screen


@click.command()
@shared.corpus_option
@shared.quiet_option
def demo(corpus: "Corpus") -> None:
    """Load 400 model-written support tickets, find their topics and what is new, and route more.

    \b
    Example:
      graphwords demo --db demo.db
    """
    import pandas as pd

    output, stored = Output(), _quietly(corpus.demo)
    given = click.get_current_context().params["db"]
    db = f" --db {shlex.quote(given)}" if given else ""

    def step(title: str, command: str) -> None:
        click.echo(f"\n{click.style(title, bold=True)}  {click.style(f'graphwords {command}', dim=True)}")

    topics = _quietly(lambda: corpus.topics(across="month", limit=_MOST_TOPICS))
    click.echo(f"{stored['documents'][0]} fictional, model-written support tickets are in Neo4j, as graphs of words.")
    step("What people write about most", f"topics --across month --limit {_MOST_TOPICS}{db}")
    answers.show_topics(output, topics, shares=False)
    for sentence in topics.attrs["notes"]:
        if "come from the word graph" in sentence:
            click.echo(textwrap.fill(sentence, _WIDTH))

    step("What was new in the week of an app release", f"rising --at {_RELEASE_DAY} --limit 1{db}")
    answers.show_events(output, _quietly(lambda: corpus.rising(at=_RELEASE_DAY, limit=1)))

    step("Routing three new tickets to their queues", "train, predict and evaluate")
    tickets = pd.DataFrame({"text": _NEW_TICKETS})
    routed = _quietly(lambda: corpus.predict(corpus.train(), tickets, text="text"))
    output.show(tickets.join(routed[["label", "confidence", "because"]]))
    accuracy = _quietly(lambda: corpus.evaluate(classifier="fused")).set_index("scheme")["accuracy"]
    click.echo(
        f"On tickets held out from training, this classifier is right on {accuracy['fused']:.1%}, "
        f"and TF-IDF on {accuracy['tf-idf-bigrams']:.1%}."
    )

    click.secho("\nNext", bold=True)
    steps = {
        "context login loop": "read the passages behind a pair",
        "report": "write one page to hand on",
        "dashboard": "explore in Neo4j Browser",
        "load FILE --replace": "put your own texts in the tickets' place",
    }
    if corpus.database.server:
        steps["db stop"] = "stop the server, which runs until then"
    for command, purpose in steps.items():
        click.echo(f"  graphwords {command + db:{19 + len(db)}}  # {purpose}")
