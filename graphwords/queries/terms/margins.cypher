// Each term of the collection graph with its margin, the sum of its edges' documents.
// Returns: text, documents, margin; parallel lists.
MATCH (term:Term) WHERE term.documents > 0
RETURN collect(term.text) AS text, collect(term.documents) AS documents, collect(term.margin) AS margin
