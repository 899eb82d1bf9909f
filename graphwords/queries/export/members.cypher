// The nodes of some documents' graphs, and the terms that they stand for.
// Parameters: $documents, ids
// Example: {"documents": ["T-1001", "T-1002"]}
// Returns: node and term, as internal ids, and count, as lists.
MATCH (document:Document)-[:CONTAINS]->(node)-[:OF]->(term) WHERE document.id IN $documents
RETURN collect(id(node)) AS node, collect(id(term)) AS term, collect(node.count) AS count
