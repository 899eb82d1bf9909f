// Parameters that make the centrality queries score one short document.
// Parameters: none
// Example: {}
// Returns: document, label, limit
MATCH (document:Document)
WITH document.id AS id ORDER BY abs(document.terms - 15), id LIMIT 1
RETURN id AS document, null AS label, 25 AS limit
