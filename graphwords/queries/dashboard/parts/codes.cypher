// The `codes` with their sizes, the largest first.
CALL () {
  MATCH (code:GraphwordsCode)
  WITH code, COUNT {
    (code)<-[:HAS_CODE {graphwords: true}]-(document) WHERE coalesce(document.split, '') <> 'test'
  } AS documents ORDER BY documents DESC, code.name
  RETURN collect({node: code, name: code.name, documents: documents}) AS codes
}
WITH *, CASE WHEN codes = [] THEN
  'There are no codes yet. `graphwords codebook add NAME --where CONDITION` makes one.' END AS problem
