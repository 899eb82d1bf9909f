// The labels by size.
// Parameters: none
// Example: {}
// Returns: label, documents, bar; largest first.
MATCH (document:Document)
OPTIONAL MATCH (document)-[:HAS_LABEL]->(label)
WITH coalesce(label.name, '(no label)') AS label, count(*) AS documents ORDER BY documents DESC, label
WITH collect({label: label, documents: documents}) AS rows
UNWIND rows AS row
RETURN row.label AS label, row.documents AS documents,
  left('████████████████████', toInteger(round(20.0 * row.documents / rows[0].documents))) AS bar
