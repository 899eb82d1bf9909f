// The terms of each topic, the most telling first: strongly tied within the topic, and common.
// Returns: topic, term, word, documents; ties, the summed scores of its edges within the topic
MATCH (term:Term) WHERE term.topic IS NOT NULL
CALL (term) {
  MATCH (term)-[edge:ASSOCIATED]-(other:Term) WHERE other.topic = term.topic
  RETURN round(sum(edge.score), 6) AS ties
}
RETURN term.topic AS topic, term.text AS term, coalesce(term.word, term.text) AS word,
  term.documents AS documents, ties
ORDER BY topic, ties * sqrt(documents) DESC, term
