// Give edges their new counts, and remove those that no document has.
// Parameters: $size; $columns, the lists edge, count and documents; $by_count, whether counts are the weights
UNWIND range(0, $size - 1) AS i
MATCH ()-[edge]->() WHERE id(edge) = $columns.edge[i]
SET edge.count = $columns.count[i], edge.documents = $columns.documents[i]
FOREACH (_ IN CASE WHEN $by_count THEN [1] END | SET edge.weight = toFloat($columns.count[i]))
FOREACH (_ IN CASE WHEN $columns.documents[i] = 0 THEN [1] END | DELETE edge)
