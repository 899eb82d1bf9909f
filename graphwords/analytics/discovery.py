"""Topics, key phrases and search, as methods of `Corpus`."""


class Discovery:
    """Each method answers with a DataFrame."""
