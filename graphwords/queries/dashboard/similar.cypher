// The documents that are most like one, as `similar` ranks them.
// Parameters: $document, an id, or '' for a short one
// Example: {"document": "T-1002"}
// Returns: id, score, text, note; best first.
WITH $document AS box
#include dashboard/parts/document
CALL (document) {
  #include search/parts/telling
}
WITH document AS without, problem, words
#include dashboard/parts/found
WITH rows, coalesce(problem, CASE rows WHEN [] THEN 'No other document shares a visible term with ' + without.id + '.'
  ELSE 'The documents that share most with ' + without.id + ', whose most telling terms are '
  + reduce(line = words[0].word, word IN words[1..5] | line + ', ' + word.word) + '.' END) AS note
#include dashboard/parts/answer
RETURN row.id AS id, round(row.score, 4) AS score, row.text AS text, note
