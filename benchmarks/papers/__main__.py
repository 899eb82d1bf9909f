"""python -m benchmarks.papers CORPORA_FOLDER"""

from collections.abc import Iterator
from pathlib import Path

import click
from threadpoolctl import threadpool_limits

from benchmarks.papers import hassan, skianis
from graphwords.errors import GraphwordsError

_PARTS = ("2", "figure", *map(str, hassan.TABLES))
_CORPORA = tuple(dict.fromkeys((*skianis.CORPORA, *hassan.CORPORA)))
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("corpora", type=_FOLDER)
@click.option("--table", "parts", type=click.Choice(_PARTS), multiple=True, default=_PARTS, help="Repeatable.")
@click.option("--corpus", "names", type=click.Choice(_CORPORA), multiple=True, default=_CORPORA, help="Repeatable.")
@click.option("--embeddings", default="Xenova/all-MiniLM-L6-v2", help="A vector file or a hub model.")
@click.option("--results", type=_FOLDER, default="build/papers", help="Finished cells; delete it to start again.")
def main(corpora: Path, parts: tuple[str, ...], names: tuple[str, ...], embeddings: str, results: Path) -> None:
    """Print Skianis et al.'s Table 2 and Hassan and Banea's Tables 3-10, each cell as: ours (theirs).

    The figure is Skianis et al.'s Figure 3, and is saved among the results.
    """
    try:
        with threadpool_limits(1):
            for block in _blocks(corpora, parts, names, embeddings, results):
                click.echo(f"{block}\n")
    except GraphwordsError as error:
        raise click.ClickException(str(error)) from None


def _blocks(
    corpora: Path, parts: tuple[str, ...], names: tuple[str, ...], embeddings: str, results: Path
) -> Iterator[str]:
    def chosen(among: tuple[str, ...]) -> list[str]:
        return [name for name in among if name in names]

    def methods(name: str) -> skianis.Methods:
        return skianis.Methods(corpora, name, embeddings, results)

    for name in chosen(skianis.CORPORA) if "2" in parts else []:
        yield from skianis.table_2(name, methods(name))
    if "figure" in parts and (drawn := chosen(skianis.FIGURE_CORPORA)):
        skianis.figure_3({name: methods(name) for name in drawn}, results / "figure-3.png")
        yield f"Figure 3 is {results / 'figure-3.png'}."
    if chosen(hassan.CORPORA):
        numbers = [number for number in hassan.TABLES if str(number) in parts]
        yield from hassan.tables(numbers, corpora, chosen(hassan.CORPORA), results)


if __name__ == "__main__":
    main()
