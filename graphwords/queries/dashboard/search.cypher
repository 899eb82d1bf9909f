// Documents ranked by TW-IDF: each word's neighbours in the document's graph, times its rarity.
// Parameters: $words, separated by spaces, or '' for a well-connected term
// Example: {"words": "refund charged twice"}
// Returns: id, score, matched, text; best first.
UNWIND CASE trim($words) WHEN '' THEN [''] ELSE [word IN split($words, ' ') WHERE word <> ''] END AS word
WITH DISTINCT toLower(replace(btrim(word, ',.?!'), '’', "'")) AS typed
CALL (typed) {
  MATCH (term:Term) WHERE CASE typed WHEN '' THEN NOT term.hidden AND trim($words) = ''
    ELSE typed IN [toLower(term.text), term.word] OR term.word IS NOT NULL AND size(term.text) > 3
      AND typed STARTS WITH term.text AND size(typed) < size(term.text) + 5 END
  RETURN term ORDER BY CASE typed WHEN '' THEN COUNT { (term)-[:ASSOCIATED]-() } * term.degree
    ELSE size(term.text) END DESC, term.documents DESC, term.text LIMIT 1
}
WITH term, log10((COUNT { (:Document) } + 1.0) / (term.documents + 0.5)) AS idf
MATCH (term)<-[:OF]-(own:DocumentTerm)<-[:CONTAINS]-(document)
WITH document, collect(coalesce(own.word, own.text)) AS matched,
  sum(idf * log(2 + own.degree)) / log(10 + document.terms) AS score
RETURN document.id AS id, round(score, 3) AS score, matched,
  replace(left(document.text, 400), '\u001E', ' | ') AS text
ORDER BY score DESC, id LIMIT 15
