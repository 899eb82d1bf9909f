// The documents behind an edge, test documents too. In a directed corpus the edge goes from $term to $other.
// Parameters: $term, $other
// Example: {"term": "login", "other": "loop"}
// Returns: ids, counts; parallel lists.
MATCH (corpus:Corpus), (term:Term) WHERE term.text IN [$term, $other]
WITH corpus.directed AS directed, term ORDER BY term.documents, term.text LIMIT 1  // start from the rarer
WITH directed, term, term.text = $term AS isSource, CASE term.text WHEN $term THEN $other ELSE $term END AS partner
MATCH (term)<-[:OF]-(node:DocumentTerm)-[edge:CO_OCCURS]-(other)
WHERE other.text = partner AND (NOT directed OR (startNode(edge) = node) = isSource)
WITH node, edge
MATCH (node)<-[:CONTAINS]-(document)
RETURN collect(document.id) AS ids, collect(edge.count) AS counts
