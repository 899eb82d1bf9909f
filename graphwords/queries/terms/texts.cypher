// The texts of some documents.
// Parameters: $ids
// Example: {"ids": ["T-1001", "T-1002"]}
// Returns: id, text; in the order of the ids.
UNWIND $ids AS id
MATCH (document:Document {id: id})
RETURN id, document.text AS text
