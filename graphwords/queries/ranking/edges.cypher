// The edges that leave some nodes, for the kernels.
// Parameters: $nodes, $weighted
// Returns: sources, targets and weights, as lists.
MATCH (source)-[edge:CO_OCCURS]->(target) WHERE id(source) IN $nodes
RETURN collect(id(source)) AS sources, collect(id(target)) AS targets,
  collect(CASE WHEN $weighted THEN edge.weight END) AS weights
