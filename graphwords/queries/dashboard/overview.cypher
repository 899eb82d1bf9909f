// What the corpus holds.
// Parameters: none
// Example: {}
// Returns: documents, labels, terms, edges, topics, window, dates, note
MATCH (corpus:Corpus)
CALL () {
  MATCH (term:Term) WHERE term.documents > 0
  RETURN count(*) AS terms, sum(term.degree) / 2 AS edges
}
CALL () {
  MATCH (document:Document)
  RETURN count(*) AS documents, count(CASE document.split WHEN 'test' THEN 1 END) AS tests,
    toString(min(date(document.date))) + ' to ' + toString(max(date(document.date))) AS dates
}
RETURN documents, COUNT { (:Label) } AS labels, terms, edges, COUNT { (:GraphwordsTopic) } AS topics,
  corpus.window AS window, coalesce(dates, 'none') AS dates,
  'What is stored. An edge joins two terms that share a window of ' + corpus.window + ' words.'
  + CASE tests WHEN 0 THEN '' ELSE ' Statistics leave out the ' + tests + ' documents of the test split.' END AS note
