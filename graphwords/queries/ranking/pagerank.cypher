// PageRank of a projection, to convergence, not yet divided by each graph's sum.
// Parameters: $graph; $weight, a property or null
// Returns: converged; nodes and scores, as lists.
CALL gds.pageRank.mutate($graph, {
  mutateProperty: 'pagerank', relationshipWeightProperty: $weight, maxIterations: 300, tolerance: 1e-8
}) YIELD didConverge
CALL gds.graph.nodeProperty.stream($graph, 'pagerank') YIELD nodeId, propertyValue
RETURN didConverge AS converged, collect(nodeId) AS nodes, collect(propertyValue) AS scores
