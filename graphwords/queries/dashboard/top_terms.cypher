// The collection's top terms, as `terms` gives them.
// Parameters: none
// Example: {}
// Returns: term, score, documents, count, bar, note
MATCH (term:Term {hidden: false}) WHERE term.documents > 0
WITH term ORDER BY round(term.pagerank, 10) DESC, term.text LIMIT 20
WITH collect(term) AS rows
WITH rows, CASE rows WHEN [] THEN 'No term is visible. `graphwords hide` lists those that you hid.'
  ELSE 'The top terms by PageRank, which favours common words. `graphwords hide` removes any.' END AS note
#include dashboard/parts/answer
RETURN coalesce(row.word, row.text) AS term, round(row.pagerank, 5) AS score, row.documents AS documents,
  row.count AS count, left('████████████', toInteger(round(12.0 * row.pagerank / rows[0].pagerank))) AS bar, note
