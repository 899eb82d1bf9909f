// How often each document has a term, test documents too.
// Parameters: $term
// Example: {"term": "login"}
// Returns: ids, counts; parallel lists.
MATCH (:Term {text: $term})<-[:OF]-(node:DocumentTerm)<-[:CONTAINS]-(document)
RETURN collect(document.id) AS ids, collect(node.count) AS counts
