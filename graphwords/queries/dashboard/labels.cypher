// The labels by size.
// Parameters: none
// Example: {}
// Returns: label, documents, bar, note; largest first.
MATCH (document:Document)
OPTIONAL MATCH (document)-[:HAS_LABEL]->(label)
WITH label.name AS label, count(*) AS documents ORDER BY documents DESC, label
WITH collect({label: coalesce(label, '(no label)'), documents: documents}) AS rows, count(label) AS labels
WITH rows, CASE labels WHEN 0 THEN 'The documents have no labels. Load them with --label COLUMN.'
  ELSE 'The labels, each with all its stored documents.' END AS note
#include dashboard/parts/answer
RETURN row.label AS label, row.documents AS documents,
  left('████████████████████', toInteger(round(20.0 * row.documents / rows[0].documents))) AS bar, note
