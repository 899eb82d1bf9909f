// Set one property of many nodes.
// Parameters: $size; $columns, the lists node and value; $name
UNWIND range(0, $size - 1) AS i
MATCH (node) WHERE id(node) = $columns.node[i]
SET node[$name] = $columns.value[i]
