// The terms that rankings leave out.
// Returns: terms, a list in lower case.
MATCH (term:Term) WHERE term.hidden
RETURN collect(toLower(term.text)) AS terms
