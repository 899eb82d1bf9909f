// One document's text and labels.
// Parameters: $document, an id, or '' for a short one
// Example: {"document": "T-1002"}
// Returns: id, labels, text, note
WITH $document AS box
#include dashboard/parts/document
RETURN document.id AS id, [(document)-[:HAS_LABEL]->(label) | label.name] AS labels,
  replace(left(document.text, 5000), '\u001E', ' | ') AS text, coalesce(problem, 'Document ' + document.id
  + CASE WHEN size(document.text) <= 5000 THEN ', in full.'
    ELSE ': the first 5000 of its ' + size(document.text) + ' characters. `graphwords documents` gives them all.' END) AS note
