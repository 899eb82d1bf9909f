// One topic: its twenty most telling terms, each joined to the closest of those before it.
// Parameters: $topic, a number, or '' for the first
// Example: {"topic": "2"}
// Returns: one, edge, other; a picture.
MATCH (term:Term) WHERE term.topic IS NOT NULL AND ($topic = '' OR term.topic = toInteger($topic))
WITH min(term.topic) AS topic
MATCH (term:Term {topic: topic})
OPTIONAL MATCH (term)-[tie:ASSOCIATED]-({topic: topic})
WITH term, sum(tie.score) AS ties ORDER BY ties * sqrt(term.documents) DESC, term.text LIMIT 20
WITH collect(term) AS terms
UNWIND range(0, size(terms) - 1) AS rank
WITH terms[rank] AS one, terms[..rank] AS before
CALL (one, before) {
  OPTIONAL MATCH (one)-[edge:ASSOCIATED]-(other) WHERE other IN before
  RETURN edge, other ORDER BY edge.score DESC, other.text LIMIT 1
}
RETURN one, edge, other
