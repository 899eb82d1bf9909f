// The codes, as `codebook` counts them.
// Parameters: none
// Example: {}
// Returns: code, documents, share, note; largest first.

#include dashboard/parts/codes
CALL () {
  MATCH (document:Document) WHERE coalesce(document.split, '') <> 'test'
  RETURN count(*) AS total,
    sum(toInteger(NOT EXISTS { (document)-[:HAS_CODE {graphwords: true}]->(:GraphwordsCode) })) AS uncoded
}
WITH [code IN codes | code {.*, share: 1.0 * code.documents / total}] AS rows, coalesce(problem,
  'A document can have several codes. ' + uncoded + ' of the ' + total + ' documents have none.') AS note
#include dashboard/parts/answer
RETURN row.name AS code, row.documents AS documents, round(row.share, 4) AS share, note
