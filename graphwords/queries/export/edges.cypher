// The window edges that leave some nodes. A property that these edges lack gives an empty list.
// Parameters: $nodes, internal ids
// Example: {"nodes": [1, 2, 3]}
// Returns: source, target, count, documents and weight, as lists.
MATCH (source)-[edge:CO_OCCURS]->(target) WHERE id(source) IN $nodes
RETURN collect(id(source)) AS source, collect(id(target)) AS target, collect(edge.count) AS count,
  collect(edge.documents) AS documents, collect(edge.weight) AS weight
