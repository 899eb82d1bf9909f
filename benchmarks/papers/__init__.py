"""The tables and the figure of the two papers, computed again and set beside the published figures."""
