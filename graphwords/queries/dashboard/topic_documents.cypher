// A topic's most typical documents, which `topics` takes its quotes from.
// Parameters: $topic, a number or a name, or '' for the largest
// Example: {"topic": "2"}
// Returns: id, text, note; the most typical first.

#include dashboard/parts/topic
CALL (topic) {
  MATCH (document:Document {topic: topic.number}) WHERE coalesce(document.split, '') <> 'test'
  WITH document, topic.terms[..3] AS sought ORDER BY coalesce(document.graphwords_fit, -1.0) DESC, document.id LIMIT 20
  #include dashboard/parts/excerpt
  RETURN collect([document.id, excerpt]) AS rows
}
WITH rows, coalesce(problem,
  'The most typical ' + size(rows) + ' of the ' + topic.documents + ' documents in ' + title + '.') AS note
#include dashboard/parts/answer
RETURN row[0] AS id, row[1] AS text, note
