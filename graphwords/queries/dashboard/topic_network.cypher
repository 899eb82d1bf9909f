// One topic: its twenty most telling terms, each joined to the closest of those before it.
// Parameters: $topic, a number or a name, or '' for the largest
// Example: {"topic": "2"}
// Returns: one, edge, other, note; a picture.

#include dashboard/parts/topic
CALL (topic) {
  MATCH (term:Term {topic: topic.number})
  OPTIONAL MATCH (term)-[tie:ASSOCIATED]-({topic: topic.number})
  WITH term, round(sum(tie.score), 6) AS ties ORDER BY ties * sqrt(term.documents) DESC, term.text LIMIT 20
  WITH collect(term) AS terms
  UNWIND range(0, size(terms) - 1) AS rank
  WITH terms[rank] AS one, terms[..rank] AS before
  CALL (one, before) {
    OPTIONAL MATCH (one)-[edge:ASSOCIATED]-(other) WHERE other IN before
    RETURN edge, other ORDER BY edge.score DESC, other.text LIMIT 1
  }
  RETURN collect([one, edge, other]) AS rows
}
WITH rows, coalesce(problem, CASE rows WHEN [] THEN 'No terms are tied to ' + title + '. Its documents show what it is about.'
  ELSE 'The ' + size(rows) + ' most telling terms of ' + title
  + '. An edge joins two that share documents far more often than by chance.' END) AS note
#include dashboard/parts/answer
RETURN row[0] AS one, row[1] AS edge, row[2] AS other, note
