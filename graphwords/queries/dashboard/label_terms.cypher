// The terms that a label's documents hold more often than its size would suggest.
// Parameters: $label, or '' for the largest
// Example: {"label": "billing"}
// Returns: label, term, documents, expected; furthest above the expected first.
MATCH (label:Label) WHERE $label = '' OR toLower(label.name) = toLower(trim($label))
WITH label ORDER BY label.name = $label DESC, label.documents DESC, label.name LIMIT 1
WITH label, toFloat(COUNT { (:Document) } - COUNT { (:Document {split: 'test'}) }) AS total
MATCH (label)-[:CONTAINS]->(own {hidden: false})-[:OF]->(term)
WITH *, term.documents * label.documents / total AS expected
WITH *, (own.documents - expected) / sqrt(expected + 1) AS excess
RETURN label.name AS label, coalesce(term.word, term.text) AS term, own.documents AS documents,
  round(expected, 1) AS expected
ORDER BY excess DESC, documents DESC, term LIMIT 25
