// The `document` with the id in `box`, or a short one, or else a `problem`.
CALL (box) {
  MATCH (document:Document) WHERE document.id IN [box, trim(box)]
  RETURN document, toInteger(document.id <> box) AS rank
  UNION ALL
  WITH * WHERE box = ''
  MATCH (document:Document)
  RETURN document, 0 AS rank ORDER BY abs(document.terms - 20), document.id LIMIT 1
  UNION ALL
  RETURN null AS document, 2 AS rank
}
WITH * ORDER BY rank LIMIT 1
WITH *, CASE WHEN document IS NULL THEN 'No document has the id ‘' + box + '’. Search lists some.' END AS problem
