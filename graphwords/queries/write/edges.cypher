// Create co-occurrence edges.
// Parameters: $size; $columns, a list for each end and property
UNWIND range(0, $size - 1) AS i
MATCH (source) WHERE id(source) = $columns.source[i]
MATCH (target) WHERE id(target) = $columns.target[i]
CREATE (source)-[:CO_OCCURS {
  count: $columns.count[i], documents: $columns.documents[i], weight: $columns.weight[i]
}]->(target)
