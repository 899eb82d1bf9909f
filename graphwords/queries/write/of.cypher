// Tie nodes of document or label graphs to their terms.
// Parameters: $size; $columns, the lists node and term
UNWIND range(0, $size - 1) AS i
MATCH (node) WHERE id(node) = $columns.node[i]
MATCH (term) WHERE id(term) = $columns.term[i]
CREATE (node)-[:OF]->(term)
