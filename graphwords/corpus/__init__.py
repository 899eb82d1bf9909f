"""`Corpus`, which joins the other packages: read, write, rank and query."""

from graphwords.analytics.discovery import Discovery
from graphwords.analytics.outputs import Outputs
from graphwords.analytics.questions import Questions
from graphwords.corpus.learning import Learning
from graphwords.corpus.writing import Writing


class Corpus(Writing, Learning, Questions, Discovery, Outputs):
    """The documents in a Neo4j database, with their graphs. There is a method for each command.

    `db` is a folder, which gets a managed server, or a URI; by default GRAPHWORDS_DB, or else ./graphwords.db.
    Nothing is opened until it is needed, and only `load` creates a folder.
    """
