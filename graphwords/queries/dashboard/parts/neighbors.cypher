// One `term` and its best `rows` of neighbours, or else a `problem`.
#include dashboard/parts/terms
WITH corpus, names[0] AS name, terms[0] AS term, coalesce(problem, CASE WHEN size(terms) > 1 THEN
  '‘' + typed + '’ is ' + size(terms) + ' terms in this corpus: '
  + reduce(line = names[0], name IN names[1..] | line + ', ' + name) + '. Give one.' END) AS problem
CALL () { MATCH (every:Term) RETURN sum(every.margin) AS n }
CALL (corpus, term, problem, n) {
  WITH * WHERE problem IS NULL
  CALL (corpus, term) {
    WITH * WHERE NOT corpus.directed
    MATCH (term)-[edge:CO_OCCURS]-(other)
    RETURN other, edge.count AS count, edge.documents AS k
    UNION ALL
    // A directed pair's two edges can share documents, which only the documents' own graphs can tell.
    WITH * WHERE corpus.directed
    MATCH (term)<-[:OF]-(own:DocumentTerm)<-[:CONTAINS]-(document) WHERE coalesce(document.split, '') <> 'test'
    MATCH (own)-[edge:CO_OCCURS]-()-[:OF]->(other)
    RETURN other, sum(edge.count) AS count, count(DISTINCT own) AS k
  }
  WITH *, term.margin AS a, other.margin AS b WHERE NOT other.hidden
  #include dashboard/parts/g2
  WITH * ORDER BY k > 1 DESC, score DESC, other.text LIMIT 20
  WITH collect({other: other, score: score, count: count, documents: k}) AS best
  RETURN [row IN best WHERE row.documents > 1 OR best[0].documents = 1] AS rows
}
WITH term, name, rows, coalesce(problem,
  CASE WHEN rows = [] THEN '‘' + name + '’ shares no window with a visible term.' END) AS problem
