// Each term of the collection graph with its margin, the sum of its edges' documents.
// Returns: text, documents, margin; parallel lists.
MATCH (term:Term) WHERE term.documents > 0
RETURN collect(term.text) AS text, collect(term.documents) AS documents, collect(CASE WHEN term.margin IS NULL THEN reduce(sum = 0, k IN [(term)-[own:CO_OCCURS]-() | own.documents] | sum + k) ELSE term.margin END) AS margin
