// Create co-occurrence edges.
// Parameters: $size; $columns, a list for each end and property
WITH $columns.source AS sources, $columns.target AS targets, $columns.count AS counts,
  $columns.documents AS documents, $columns.weight AS weights
UNWIND range(0, $size - 1) AS i
MATCH (source) WHERE id(source) = sources[i]
MATCH (target) WHERE id(target) = targets[i]
CREATE (source)-[:CO_OCCURS {count: counts[i], documents: documents[i], weight: weights[i]}]->(target)
