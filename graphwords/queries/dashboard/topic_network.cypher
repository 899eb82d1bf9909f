// One topic: its fifteen most telling terms and their 30 strongest associations.
// Parameters: $topic, a number, or '' for the first
// Example: {"topic": "2"}
// Returns: one, edge, other; a picture.
MATCH (term:Term) WHERE term.topic IS NOT NULL AND ($topic = '' OR term.topic = toInteger($topic))
WITH min(term.topic) AS topic
MATCH (term:Term {topic: topic})
OPTIONAL MATCH (term)-[tie:ASSOCIATED]-({topic: topic})
WITH term, sum(tie.score) AS ties ORDER BY ties * sqrt(term.documents) DESC, term.text LIMIT 15
WITH collect(term) AS terms
UNWIND terms AS one
OPTIONAL MATCH (one)-[edge:ASSOCIATED]->(other) WHERE other IN terms
RETURN one, edge, other ORDER BY coalesce(edge.score, 0) DESC, one.text, other.text LIMIT 30
