// The terms that rankings leave out.
// Returns: terms
MATCH (term:Term) WHERE term.hidden RETURN collect(term.text) AS terms
