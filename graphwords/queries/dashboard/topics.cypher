// The kept topics, with their most strongly tied terms.
// Returns: topic, documents, terms
CALL () {
  MATCH (term:Term)-[tie:ASSOCIATED]-(other) WHERE other.topic = term.topic
  WITH term, sum(tie.score) AS strength ORDER BY strength DESC, term.text
  RETURN term.topic AS topic, collect(coalesce(term.word, term.text))[..8] AS words
}
RETURN topic, COUNT { (:Document {topic: topic}) } AS documents,
  reduce(line = words[0], word IN words[1..] | line + ', ' + word) AS terms
ORDER BY topic
