// The documents that hold a term, test documents too.
// Parameters: $term
// Example: {"term": "login"}
// Returns: ids
MATCH (:Term {text: $term})<-[:OF]-(:DocumentTerm)<-[:CONTAINS]-(document)
RETURN collect(document.id) AS ids
