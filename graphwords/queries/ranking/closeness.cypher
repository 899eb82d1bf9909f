// Closeness of a projection, with Wasserman and Faust's factor for all its nodes.
// Parameters: $graph
// Returns: nodes and scores, as lists.
CALL gds.closeness.stream($graph, {useWassermanFaust: true}) YIELD nodeId, score
RETURN collect(nodeId) AS nodes, collect(score) AS scores
