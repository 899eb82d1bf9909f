// Put every term and the edges among them in GDS's memory.
// Parameters: $graph, a name; $orientation; $properties
CALL gds.graph.project($graph, 'Term', {CO_OCCURS: {orientation: $orientation, properties: $properties}})
YIELD nodeCount
RETURN nodeCount AS nodes
