// The kept topics, with their most telling terms.
// Parameters: none
// Example: {}
// Returns: topic, documents, terms
CALL () {
  MATCH (term:Term) WHERE term.topic IS NOT NULL
  OPTIONAL MATCH (term)-[tie:ASSOCIATED]-({topic: term.topic})
  WITH term, sum(tie.score) AS ties ORDER BY ties * sqrt(term.documents) DESC, term.text
  RETURN term.topic AS topic, collect(coalesce(term.word, term.text))[..8] AS words
}
WITH collect({topic: topic, words: words}) AS topics
MATCH (document:Document) WHERE coalesce(document.split, '') <> 'test'
WITH topics, document.topic AS topic, count(*) AS documents
UNWIND [own IN topics WHERE own.topic = topic | own.words] AS words
RETURN topic, documents,
  reduce(line = words[0], word IN words[1..] | line + ', ' + word) AS terms
ORDER BY topic
