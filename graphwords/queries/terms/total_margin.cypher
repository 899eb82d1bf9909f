// The sum of all terms' margins: twice the documents of all the collection's edges.
// Returns: total
MATCH (term:Term)
RETURN sum(CASE WHEN term.margin IS NULL THEN reduce(sum = 0, k IN [(term)-[own:CO_OCCURS]-() | own.documents] | sum + k) ELSE term.margin END) AS total
