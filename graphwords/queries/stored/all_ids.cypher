// Every document's id.
// Returns: ids
MATCH (document:Document)
RETURN collect(document.id) AS ids
