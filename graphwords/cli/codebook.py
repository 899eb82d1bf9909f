"""The commands for the codebook."""

from typing import TYPE_CHECKING, Any

import click

from graphwords.cli import options as shared
from graphwords.cli.guard import Destination
from graphwords.cli.output import Output

if TYPE_CHECKING:
    import pandas as pd

    from graphwords.corpus import Corpus

_corpus_options = shared.stack(shared.corpus_option, shared.output_options)


def _show(output: Output, table: "pd.DataFrame") -> None:
    if output.format == "table" and "change" in table and "change" not in table.attrs["groups"]:
        table = table.assign(change=table["change"].map("{:+z.1%}".format))
    output.show(table, bar="documents" if len(table.columns) == 3 else None)


class _Codebook(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """An option before a subcommand is the subcommand's: dropping a --db would change another corpus."""
        options, rest, _ = self.make_parser(ctx).parse_args(list(args))
        if rest and "help" not in options:
            args = [rest[0], *args[: len(args) - len(rest)], *rest[1:]]
        return super().parse_args(ctx, args)


@click.group(cls=_Codebook, invoke_without_command=True, subcommand_metavar="[COMMAND [ARGS]...]")
@click.option("--across", metavar="COLUMN", help="Count by a column, or by day, week, month, quarter or year.")
@click.option("--shares", is_flag=True, help="With --across, each code's share of a group's documents.")
@click.option("--mean", metavar="COLUMN", help="Add each code's mean, its 95% interval, and its pull on the whole.")
@shared.selection_options
@_corpus_options
def codebook(corpus: "Corpus", output: Output, **options: Any) -> None:
    """Count the codes, which are selections that you have named; or add, remove, import or export them.

    Codes may overlap, and follow every load. Any command can select one with --where code=NAME.

    \b
    Example:
      graphwords codebook --across product
      graphwords codebook --mean score --where wave=2
    """
    if not click.get_current_context().invoked_subcommand:
        _show(output, corpus.codebook(**options))


@codebook.command()
@click.argument("name")
@shared.selection_options
@shared.repeatable("--or", "either", metavar="CONDITION", help="Documents that meet this have the code too.")
@click.option("--replace", is_flag=True, help="Give an existing code these rules in the place of its own.")
@_corpus_options
def add(corpus: "Corpus", output: Output, **options: Any) -> None:
    """Keep a selection under a name.

    A document needs every --where, or any one --or; --since and --until hold for both. With --or alone, an existing
    code gets one more rule.

    \b
    Example:
      graphwords codebook add luggage --where 'match=bag* OR luggage' --or topic=3
    """
    _show(output, corpus.codebook_add(**options))


@codebook.command()
@click.argument("names", nargs=-1, required=True)
@_corpus_options
def remove(corpus: "Corpus", output: Output, names: tuple[str, ...]) -> None:
    """Remove codes. Their documents stay.

    \b
    Example:
      graphwords codebook remove luggage
    """
    _show(output, corpus.codebook_remove(*names))


@codebook.command("import")
@click.argument("file")
@click.option("--replace", is_flag=True, help="Also remove the codes that the file does not have.")
@click.option("--encoding", metavar="NAME", help="The file's encoding.  [default: utf-8]")
@click.option("--separator", metavar="CHARACTER", help="What stands between columns, if that is ambiguous.")
@_corpus_options
def import_file(corpus: "Corpus", output: Output, file: str, **options: Any) -> None:
    """Read codes from a table, all of them or none. Each takes the place of a code with its name.

    \b
    Example:
      graphwords codebook import codes.csv --db wave2.db
    """
    _show(output, corpus.codebook_import(file, **options))


@codebook.command()
@click.argument("path", metavar="FILE", type=Destination())
@_corpus_options
def export(corpus: "Corpus", output: Output, path: str) -> None:
    """Write the codes' rules as CSV, to edit or to take to another corpus.

    \b
    Example:
      graphwords codebook export codes.csv
    """
    output.show(corpus.codebook_export(path))


@codebook.command()
@click.argument("name")
@click.option(
    "--meaning/--no-meaning", default=None, help="Go by the sentence encoder too.  [default: if it can be had]"
)
@click.option("--encoder", metavar="MODEL", help="Another sentence encoder: a hub model or a folder.")
@shared.limit_option(20)
@shared.selection_options
@_corpus_options
def suggest(corpus: "Corpus", output: Output, **options: Any) -> None:
    """Suggest more words for a code, each with the documents that it would add.

    \b
    Example:
      graphwords codebook suggest luggage
    """
    output.show(corpus.codebook_suggest(**options), bar="score")
