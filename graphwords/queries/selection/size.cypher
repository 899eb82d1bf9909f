// How many documents are stored, test documents too.
// Returns: documents
MATCH (document:Document) RETURN count(document) AS documents
