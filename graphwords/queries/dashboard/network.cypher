// A map of the collection: five terms for each of its six largest topics, and their associations.
// Parameters: none
// Example: {}
// Returns: one, edge, other; a picture.
MATCH (term:Term)-[tie:ASSOCIATED]-(other) WHERE other.topic = term.topic
WITH term, sum(tie.score) AS ties ORDER BY ties * sqrt(term.documents) DESC, term.text
WITH term.topic AS topic, collect(term)[0] AS hub ORDER BY topic LIMIT 6
CALL (hub) {
  MATCH (hub)-[tie:ASSOCIATED]-(near) WHERE near.topic = hub.topic
  RETURN near ORDER BY tie.score * sqrt(tie.documents) DESC, near.text LIMIT 4
}
WITH collect(DISTINCT hub) + collect(near) AS terms
UNWIND terms AS one
MATCH (one)-[edge:ASSOCIATED]->(other) WHERE other IN terms
RETURN one, edge, other
