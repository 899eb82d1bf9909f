// Parameters that make the centrality queries score one short document.
// Returns: document, label, limit
MATCH (document:Document)
RETURN document.id AS document, null AS label, 25 AS limit ORDER BY abs(document.terms - 22), document.id LIMIT 1
