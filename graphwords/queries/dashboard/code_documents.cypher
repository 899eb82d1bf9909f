// A code's documents, as `documents --where code=NAME` lists them.
// Parameters: $code, or '' for the largest
// Example: {"code": "refunds"}
// Returns: id, text, note

#include dashboard/parts/codes
WITH problem, [code IN codes WHERE toLower(trim($code)) IN ['', toLower(code.name)]][0].node AS code
CALL (code) {
  MATCH (code)<-[:HAS_CODE {graphwords: true}]-(document)
  #include dashboard/parts/id_order
  WITH document, [] AS sought ORDER BY order, document.id LIMIT 20
  #include dashboard/parts/excerpt
  RETURN collect([document.id, excerpt]) AS rows
}
WITH rows, coalesce(problem, 'The first ' + size(rows) + ' of the ' + COUNT { (code)<-[:HAS_CODE {graphwords: true}]-() }
  + ' stored documents with the code ‘' + code.name + '’.', 'There is no code ‘' + $code + '’. All codes lists them.') AS note
#include dashboard/parts/answer
RETURN row[0] AS id, row[1] AS text, note
