"""The analyst's questions, as methods of `Corpus`."""


class Questions:
    """Each method answers from the stored graphs with a DataFrame."""
