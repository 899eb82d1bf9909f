// Degree centrality in one document's graph, one label's or the collection's: neighbours, or their weights, over n - 1.
// Parameters: $document, an id, or $label, a name, or both null for the collection; $limit
// Example: {"document": null, "label": "login", "limit": 10}
// Returns: term, score; highest first, ties alphabetical.
MATCH (corpus:Corpus)
CALL () {
  MATCH (:Document {id: $document})-[:CONTAINS]->(node) RETURN node
  UNION MATCH (:Label {name: $label})-[:CONTAINS]->(node) RETURN node
  UNION MATCH (node:Term) WHERE $document IS NULL AND $label IS NULL AND node.documents > 0 RETURN node
}
CALL (node) { MATCH (node)-[edge:CO_OCCURS]-() RETURN sum(coalesce(edge.weight, 1.0)) AS degree }
WITH collect([node, degree]) AS nodes
UNWIND nodes AS entry
WITH entry[0] AS node, CASE size(nodes) WHEN 1 THEN 1.0 ELSE toFloat(entry[1]) / (size(nodes) - 1) END AS score
WITH coalesce(node.word, head([(node)-[:OF]->(term) | term.word]), node.text) AS term, score
RETURN term, score ORDER BY score DESC, term LIMIT $limit
