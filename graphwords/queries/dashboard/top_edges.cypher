// The collection's top 30 edges: the pairs of visible terms that share a window in the most documents.
// Parameters: none
// Example: {}
// Returns: one, edge, other; a picture.
MATCH (one:Term {hidden: false})-[edge:CO_OCCURS]->(other {hidden: false})
RETURN one, edge, other
ORDER BY edge.documents DESC, edge.count DESC, one.text, other.text LIMIT 30
