// Each `document` with any of the `words`, and its `score`: BM25 with a word's neighbours in place of its count.
MATCH (corpus:Corpus)
CALL () { MATCH (document:Document) RETURN count(document) AS size, avg(document.terms) AS usual }
// One occurrence of a term has up to `reach` neighbours.
WITH words, size, usual, 2.0 * (corpus.window - 1) AS reach
CALL (words, size, reach) {
  UNWIND words AS word
  CALL (word, reach) {
    UNWIND word.terms AS text
    MATCH (:Term {text: text})<-[:OF]-(node:DocumentTerm)<-[:CONTAINS]-(document)
    WITH document, coalesce(node.degree, reach * node.count) AS degree
    WITH document, sum(CASE degree WHEN 0 THEN 1 ELSE degree END) AS degree
    RETURN collect([document, degree]) AS holders, count(*) AS documents
  }
  WITH holders, toInteger(word.needed) AS needed,
    word.weight * log(1 + (size - documents + 0.5) / (documents + 0.5)) AS weight
  RETURN collect([holders, weight, needed]) AS wanted, sum(weight) AS most, sum(needed) AS needs
}
CALL (wanted, usual, reach) {
  UNWIND wanted AS entry
  UNWIND entry[0] AS holder
  WITH holder[0] AS document, holder[1] AS degree, entry[1] AS weight, entry[2] AS needed
  RETURN document, sum(needed) AS held,
    sum(weight * degree / (degree + 2 * reach * (0.25 + 0.75 * document.terms / usual))) AS summed
}
WITH document, round(summed / most * CASE needs WHEN 0 THEN 1 ELSE toFloat(held) / needs END, 8) AS score
