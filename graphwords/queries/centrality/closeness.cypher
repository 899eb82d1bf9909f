// Closeness in one document's graph, one label's or the collection's, by GDS. Its cost is quadratic in the terms.
// Parameters: $document, an id, or $label, a name, or both null for the collection; $limit
// Example: {"document": null, "label": "login", "limit": 10}
// Returns: term, score; highest first, ties alphabetical.
MATCH (corpus:Corpus)
CALL () {
  MATCH (:Document {id: $document})-[:CONTAINS]->(node) RETURN node
  UNION MATCH (:Label {name: $label})-[:CONTAINS]->(node) RETURN node
  UNION MATCH (node:Term) WHERE $document IS NULL AND $label IS NULL AND node.documents > 0 RETURN node
}
OPTIONAL MATCH (node)-[edge:CO_OCCURS]->(other)
WITH corpus, gds.graph.project('graphwords-' + toString(timestamp()), node, other,
  {relationshipProperties: {weight: coalesce(edge.weight, 1.0)}},
  {undirectedRelationshipTypes: CASE WHEN corpus.directed THEN [] ELSE ['*'] END}) AS graph
CALL gds.closeness.stream(graph.graphName, {useWassermanFaust: true}) YIELD nodeId, score
WITH graph.graphName AS name, collect([nodeId, CASE WHEN isNaN(score) THEN 0.0 ELSE score END]) AS scores
CALL gds.graph.drop(name) YIELD graphName
UNWIND scores AS entry
WITH gds.util.asNode(entry[0]) AS node, entry[1] AS score
WITH coalesce(node.word, head([(node)-[:OF]->(term) | term.word]), node.text) AS term, score
RETURN term, score ORDER BY score DESC, term LIMIT $limit
