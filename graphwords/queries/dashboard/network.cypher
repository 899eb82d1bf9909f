// A map of the collection: the six largest topics, each as its most telling term and four associates.
// Parameters: none
// Example: {}
// Returns: one, edge, other, note; a picture.

#include dashboard/parts/topics
CALL (topics) {
  MATCH (term:Term)-[tie:ASSOCIATED]-(other) WHERE other.topic = term.topic
  WITH term, round(sum(tie.score), 6) AS ties ORDER BY ties * sqrt(term.documents) DESC, term.text
  WITH term.topic AS number, collect(term)[0] AS hub
  WITH hub ORDER BY [topic IN topics WHERE topic.number = number | -topic.documents][0], number LIMIT 6
  CALL (hub) {
    MATCH (hub)-[tie:ASSOCIATED]-(near) WHERE near.topic = hub.topic
    RETURN tie, near ORDER BY tie.score * sqrt(tie.documents) DESC, near.text LIMIT 4
  }
  RETURN collect([hub, tie, near]) AS rows, count(DISTINCT hub) AS drawn
}
WITH rows, coalesce(problem, CASE drawn WHEN 0 THEN
  'The topics have no network of terms. `graphwords dashboard` makes it, if any terms go together.'
  ELSE drawn + ' of the ' + size(topics) + ' topics, the largest. Each is a star: its most telling term, joined to '
  + 'those that share documents with it far more often than by chance.' END) AS note
#include dashboard/parts/answer
RETURN row[0] AS one, row[1] AS edge, row[2] AS other, note
