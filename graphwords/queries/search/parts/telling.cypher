// The 50 most telling terms of the `document`. Past 15,000 holders in all, the commoner ones add little.
MATCH (corpus:Corpus)
CALL () { MATCH (every:Document) RETURN count(every) AS size }
MATCH (document)-[:CONTAINS]->(node:DocumentTerm)-[:OF]->(term:Term)
WHERE NOT term.hidden AND (term.documents > 1 OR document.split = 'test')
WITH term, size, coalesce(node.degree, 2 * (corpus.window - 1) * node.count) AS degree
WITH term, size, sqrt(CASE degree WHEN 0 THEN 1 ELSE degree END) AS weight
ORDER BY term.documents = 0, weight * log(1 + (size - term.documents + 0.5) / (term.documents + 0.5)) DESC, term.text
LIMIT 50
WITH collect({terms: [term.text], weight: weight, needed: false, word: coalesce(term.word, term.text)}) AS telling,
  collect(term.documents) AS sizes
RETURN [at IN range(0, size(telling) - 1) WHERE reduce(read = 0, holders IN sizes[..at] | read + holders) < 15000 |
  telling[at]] AS words
