// Every stored term, the commonest first.
// Returns: terms; words, which differ from them with --stem; parallel lists.
MATCH (term:Term)
WITH term.text AS text, term.word AS word ORDER BY term.documents DESC, text
RETURN collect(text) AS terms, collect(coalesce(word, text)) AS words
