// The stored topics, as `topics` lists them.
// Parameters: none
// Example: {}
// Returns: topic, name, documents, share, terms, note; largest first.

#include dashboard/parts/topics
WITH [topic IN topics | topic {.*, share: 1.0 * topic.documents / total}] AS rows,
  coalesce(problem, 'The topics, the largest first. '
  + reduce(rest = total, topic IN topics | rest - topic.documents) + ' of the ' + total + ' documents are in none.') AS note
#include dashboard/parts/answer
WITH *, COLLECT {
  UNWIND row.terms AS text
  MATCH (term:Term {text: text, hidden: false}) WHERE term.documents > 0
  RETURN coalesce(term.word, text) LIMIT 8
} AS words
RETURN row.number AS topic, row.name AS name, row.documents AS documents, round(row.share, 4) AS share,
  reduce(line = words[0], word IN words[1..] | line + ', ' + word) AS terms, note
