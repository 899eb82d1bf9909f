// One document's text and labels.
// Parameters: $document, an id, or '' for a short one
// Example: {"document": "T-1002"}
// Returns: id, labels, text
MATCH (document:Document) WHERE $document = '' OR document.id = trim($document)
WITH document ORDER BY abs(document.terms - 15), document.id LIMIT 1
RETURN document.id AS id, [(document)-[:HAS_LABEL]->(label) | label.name] AS labels,
  replace(left(document.text, 5000), '\u001E', ' | ') AS text
