// The collection's top terms by PageRank, less the hidden ones.
// Parameters: none
// Example: {}
// Returns: term, documents, pagerank, bar
MATCH (term:Term {hidden: false}) WHERE term.documents > 0
WITH term ORDER BY term.pagerank DESC, term.documents DESC, term.text LIMIT 25
WITH collect(term) AS terms
UNWIND terms AS term
RETURN coalesce(term.word, term.text) AS term, term.documents AS documents, round(term.pagerank, 5) AS pagerank,
  left('████████████████████', toInteger(round(20.0 * term.pagerank / terms[0].pagerank))) AS bar
