// A term's edges in some documents' graphs, added up for each neighbour.
// Parameters: $term, $ids; $side, which is out, in or both
// Example: {"term": "wifi", "ids": ["T-1001", "T-1002"], "side": "both"}
// Returns: text, count, documents, hidden; parallel lists.
MATCH (:Term {text: $term})<-[:OF]-(node:DocumentTerm)<-[:CONTAINS]-(document)
WITH node, document.id AS id WHERE id IN $ids
MATCH (node)-[edge:CO_OCCURS]-(other) WHERE $side = 'both' OR (startNode(edge) = node) = ($side = 'out')
WITH other.text AS text, sum(edge.count) AS count, count(DISTINCT node) AS documents
MATCH (term:Term {text: text})
RETURN collect(text) AS text, collect(count) AS count, collect(documents) AS documents, collect(term.hidden) AS hidden
