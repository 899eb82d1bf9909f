// The nodes of some documents' or labels' graphs.
// Parameters: $owners
// Returns: nodes, a list for each graph that has any.
MATCH (owner)-[:CONTAINS]->(node:DocumentTerm|LabelTerm) WHERE id(owner) IN $owners
WITH owner, collect(id(node)) AS nodes
RETURN nodes
