// The graph to score: $document's, else $label's, else a short document's.
WITH coalesce($label, '') AS box
#include dashboard/parts/label
WITH label, problem AS noLabel, box <> '' AND coalesce($document, '') = '' AS isLabel, coalesce($document, '') AS box
#include dashboard/parts/document
WITH CASE WHEN isLabel THEN label ELSE document END AS owner, CASE WHEN isLabel THEN noLabel ELSE problem END AS problem,
  CASE WHEN isLabel THEN 'the label ‘' + label.name + '’' ELSE 'document ' + document.id END AS title
WITH *, [(owner)-[:CONTAINS]->(node) | node] AS nodes, 20 AS most
