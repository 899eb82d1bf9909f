// One score of every node in some documents' or labels' graphs, in one row for each graph.
// Parameters: $owners; $name, a property, or null for the nodes themselves
// Returns: owner; terms, the Term nodes; scores
UNWIND $owners AS place
MATCH (owner) WHERE id(owner) = place
CALL (owner) {
  MATCH (owner)-[:CONTAINS]->(node:DocumentTerm|LabelTerm)-[:OF]->(term)
  RETURN collect(id(term)) AS terms, collect(CASE WHEN $name IS NULL THEN id(node) ELSE node[$name] END) AS scores
}
RETURN place AS owner, terms, scores
