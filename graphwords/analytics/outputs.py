"""What a corpus can be turned into, as methods of `Corpus`."""


class Outputs:
    """Dashboards, the report and graph files."""
