// The visible terms that say most about a document and that other documents may share.
// Parameters: $id, $limit
// Returns: term; weight, the root of its number of neighbours; documents.
// Example: {"id": "T-1001", "limit": 10}
MATCH (corpus:Corpus)
CALL () { MATCH (document:Document) RETURN count(document) AS size }
MATCH (document:Document {id: $id})-[:CONTAINS]->(node:DocumentTerm)-[:OF]->(term:Term)
WHERE NOT term.hidden AND (term.documents > 1 OR document.split = 'test')
WITH term, size, coalesce(node.degree, 2 * (corpus.window - 1) * node.count) AS degree
WITH term, size, sqrt(CASE degree WHEN 0 THEN 1 ELSE degree END) AS weight
ORDER BY term.documents = 0, weight * log(1 + (size - term.documents + 0.5) / (term.documents + 0.5)) DESC, term.text
LIMIT $limit
RETURN term.text AS term, weight, term.documents AS documents
