// One document's graph. Of a long one, the 25 most central terms, visible ones first, and 60 edges.
// Parameters: $document, an id, or '' for a short one
// Example: {"document": "T-1002"}
// Returns: one, edge, other; a picture.
MATCH (document:Document) WHERE $document = '' OR document.id = trim($document)
WITH document ORDER BY abs(document.terms - 15), document.id LIMIT 1
MATCH (document)-[:CONTAINS]->(own)-[:OF]->(term)
WITH own ORDER BY term.hidden, own.degree DESC, own.text LIMIT 25
WITH collect(own) AS terms
UNWIND terms AS one
OPTIONAL MATCH (one)-[edge:CO_OCCURS]->(other) WHERE other IN terms
RETURN one, edge, other ORDER BY coalesce(edge.count, 0) DESC, one.text, other.text LIMIT 60
