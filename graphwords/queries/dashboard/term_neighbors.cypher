// A term's neighbours, as `neighbors` gives them.
// Parameters: $term, or '' for an example
// Example: {"term": "battery"}
// Returns: term, score, count, documents, note; closest first.

#include dashboard/parts/neighbors
WITH rows, coalesce(problem, 'The terms that share a window with ‘' + name + '’ most beyond chance, by G².') AS note
#include dashboard/parts/answer
RETURN coalesce(row.other.word, row.other.text) AS term, round(row.score, 2) AS score, row.count AS count,
  row.documents AS documents, note
