// What is stored under some ids.
// Parameters: $ids
// Returns: id, digest, terms
MATCH (document:Document) WHERE document.id IN $ids
RETURN document.id AS id, document.digest AS digest, document.terms AS terms
