// Put some term nodes and their edges in GDS's memory.
// Parameters: $graph, a name; $nodes; $weighted; $undirected, a list of types
MATCH (source) WHERE id(source) IN $nodes
OPTIONAL MATCH (source)-[edge:CO_OCCURS]->(target)
WITH gds.graph.project($graph, source, target,
  CASE WHEN $weighted THEN {relationshipProperties: {weight: coalesce(edge.weight, 0.0)}} ELSE {} END,
  {undirectedRelationshipTypes: $undirected}) AS projection
RETURN projection.nodeCount AS nodes
