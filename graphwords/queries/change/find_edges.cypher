// The edges between given nodes, reading each anchor's edges once however many partners it has.
// Parameters: $anchors, each a node and a map keyed by its partners
// Returns: edge, source, target, count, documents; each a list.
UNWIND $anchors AS anchor
MATCH (node) WHERE id(node) = anchor.node
WITH node, anchor.partners AS partners
MATCH (node)-[edge:CO_OCCURS]-(other)
WHERE partners[toString(id(other))]
RETURN collect(id(edge)) AS edge, collect(id(startNode(edge))) AS source, collect(id(endNode(edge))) AS target,
  collect(edge.count) AS count, collect(edge.documents) AS documents
