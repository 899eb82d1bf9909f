// How to find some nodes again once the corpus has been written anew.
// Parameters: $nodes
// Returns: node, kind, key, text, word
MATCH (node) WHERE id(node) IN $nodes
WITH node, head([label IN labels(node)
  WHERE label IN ['Corpus', 'Document', 'Label', 'LabelTerm', 'DocumentTerm', 'Term']]) AS kind
RETURN id(node) AS node, coalesce(kind, 'kept') AS kind,
  CASE kind
    WHEN 'Document' THEN node.id
    WHEN 'Label' THEN node.name
    WHEN 'LabelTerm' THEN node.label
    WHEN 'DocumentTerm' THEN head([(document:Document)-[:CONTAINS]->(node) | document.id])
    ELSE elementId(node)
  END AS key,
  CASE WHEN kind ENDS WITH 'Term' THEN node.text END AS text,
  CASE WHEN kind ENDS WITH 'Term' THEN coalesce(node.word, head([(node)-[:OF]->(term:Term) | term.word])) END AS word
