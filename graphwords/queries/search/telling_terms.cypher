// The visible terms that say most about a document and that other documents may share.
// Parameters: $id
// Returns: words, as search/documents takes them; a weight is the root of the term's number of neighbours.
// Example: {"id": "T-1001"}
MATCH (document:Document {id: $id})
#include search/parts/telling
