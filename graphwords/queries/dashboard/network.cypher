// A map of the collection: five terms for each of its six heaviest topics, and their associations.
// Returns: one, edge, other; a picture.
MATCH (term:Term)-[tie:ASSOCIATED]-(other) WHERE other.topic = term.topic
WITH term, sum(tie.score) AS strength ORDER BY strength DESC, term.text
WITH term.topic AS topic, sum(strength) AS weight, collect(term)[0] AS hub ORDER BY weight DESC, topic LIMIT 6
CALL (hub) {
  MATCH (hub)-[tie:ASSOCIATED]-(near) WHERE near.topic = hub.topic
  RETURN near ORDER BY tie.score DESC, near.text LIMIT 4
}
WITH collect(DISTINCT hub) + collect(near) AS terms
UNWIND terms AS one
MATCH (one)-[edge:ASSOCIATED]->(other) WHERE other IN terms
RETURN one, edge, other
