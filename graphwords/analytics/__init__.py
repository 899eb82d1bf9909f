"""Ranking in Cypher and GDS, pulling weights, term queries, dashboards and the report."""
