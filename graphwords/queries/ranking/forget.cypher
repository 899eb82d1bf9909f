// Remove a property from one kind of term node.
// Parameters: $kind, a node label; $name
MATCH (node:Term|LabelTerm|DocumentTerm) WHERE $kind IN labels(node)
CALL (node) { REMOVE node[$name] } IN TRANSACTIONS OF 10000 ROWS
