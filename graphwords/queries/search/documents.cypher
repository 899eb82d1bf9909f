// Documents ranked by some terms: BM25 with a term's number of neighbours in place of its count.
// Parameters: $weights, a number for each term; $ids, the documents to choose from, or null for all;
//   $favour_all, whether a score is multiplied by the share of the terms that the document holds; $limit
// Returns: id; score, from 0 to 1; text
// Example: {"weights": {"login": 1, "loop": 1}, "ids": null, "favour_all": true, "limit": 10}
MATCH (corpus:Corpus)
CALL () { MATCH (document:Document) RETURN count(document) AS size, avg(document.terms) AS usual }
// One occurrence of a term has up to `reach` neighbours.
WITH size, usual, 2.0 * (corpus.window - 1) AS reach
CALL (size) {
  UNWIND keys($weights) AS text
  MATCH (term:Term {text: text})
  WITH term, $weights[text] * log(1 + (size - term.documents + 0.5) / (term.documents + 0.5)) AS weight
  ORDER BY term.text
  RETURN collect({term: term, weight: weight}) AS wanted, sum(weight) AS most
}
CALL (wanted, usual, reach) {
  UNWIND wanted AS entry
  WITH entry.term AS term, entry.weight AS weight
  MATCH (term)<-[:OF]-(node:DocumentTerm)<-[:CONTAINS]-(document)
  WITH document, weight, coalesce(node.degree, reach * node.count) AS degree
  WITH document, weight, CASE degree WHEN 0 THEN 1 ELSE degree END AS degree
  RETURN document, count(*) AS held,
    sum(weight * degree / (degree + 2 * reach * (0.25 + 0.75 * document.terms / usual))) AS summed
}
WITH document, document.id AS id,
  round(summed / most * CASE WHEN $favour_all THEN toFloat(held) / size(wanted) ELSE 1 END, 8) AS score
WHERE $ids IS NULL OR id IN $ids
WITH document, id, score ORDER BY score DESC, id LIMIT $limit
RETURN id, score, document.text AS text
