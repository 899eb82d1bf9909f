"""The command that writes a matrix of weights."""

from typing import TYPE_CHECKING, Any

import click

from graphwords.cli import options as shared
from graphwords.cli.output import Output

if TYPE_CHECKING:
    from graphwords.corpus import Corpus


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("-o", "--output", "path", required=True, metavar="X.npz", help="The file to write.")
@shared.weight_options
@shared.column_options
@shared.text_options
@shared.corpus_option
@shared.output_options
def features(corpus: "Corpus", output: Output, files: tuple[str, ...], path: str, **options: Any) -> None:
    """Write a matrix of term weights, pulled from Neo4j or computed from FILE.

    scipy.sparse.load_npz opens the matrix, and numpy.load its ids, terms, labels and split.

    \b
    Example:
      graphwords features -o X.npz --scheme tw-icw --centrality pagerank
    """
    found = corpus.features(list(files) or None, **options)
    found.save(path)
    output.show_rows(["file", "documents", "terms", "weights"], [(path, *found.matrix.shape, found.matrix.nnz)])
