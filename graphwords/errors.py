"""The package's errors. Each message is one line: the value, the reason and the way out."""


class GraphwordsError(Exception):
    """Base of every error that graphwords raises on purpose."""


class InputError(GraphwordsError, ValueError):
    """A file, text, label or option cannot be used."""


class DatabaseError(GraphwordsError):
    """Neo4j cannot be reached, started or used as asked."""


class MissingGdsError(DatabaseError):
    """The server lacks the Graph Data Science plugin."""


class ModelFileError(InputError):
    """A file is not a model that this version can open."""
