// Store the degrees of some term nodes, and their strengths if edges have weights.
// Parameters: $size; $columns, the list node; $directed, $weighted
UNWIND range(0, $size - 1) AS i
MATCH (node) WHERE id(node) = $columns.node[i]
SET node.degree = COUNT { (node)-[:CO_OCCURS]-() }
FOREACH (_ IN CASE WHEN $directed THEN [1] END |
  SET node.in_degree = COUNT { (node)<-[:CO_OCCURS]-() }, node.out_degree = COUNT { (node)-[:CO_OCCURS]->() })
WITH node WHERE $weighted
CALL (node) { MATCH (node)<-[edge:CO_OCCURS]-() RETURN toFloat(sum(edge.weight)) AS incoming }
CALL (node) { MATCH (node)-[edge:CO_OCCURS]->() RETURN toFloat(sum(edge.weight)) AS outgoing }
SET node.strength = incoming + outgoing
FOREACH (_ IN CASE WHEN $directed THEN [1] END | SET node.in_strength = incoming, node.out_strength = outgoing)
