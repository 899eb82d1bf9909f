// The texts of some documents.
// Parameters: $ids
// Returns: id, text
// Example: {"ids": ["T-1001", "T-1002"]}
MATCH (document:Document) WHERE document.id IN $ids
RETURN document.id AS id, document.text AS text
