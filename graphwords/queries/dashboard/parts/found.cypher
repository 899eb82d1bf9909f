// The ten best `rows` for the `words`, other than the document `without`.
CALL (words, without) {
  #include search/parts/scores
  WITH * WHERE without IS NULL OR document <> without
  WITH document, score ORDER BY score DESC, document.id LIMIT 10
  WITH *, [(document)-[:CONTAINS]->(own) WHERE any(word IN words[..5] WHERE own.text IN word.terms) |
    coalesce(own.word, own.text)] AS sought
  #include dashboard/parts/excerpt
  RETURN collect({id: document.id, score: score, text: excerpt}) AS rows
}
