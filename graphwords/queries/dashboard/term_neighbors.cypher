// A term's closest neighbours, by Jaccard's index on documents.
// Parameters: $term, or '' for a well-connected one
// Example: {"term": "battery"}
// Returns: term, neighbor, documents, jaccard; closest first.
WITH toLower(replace(trim($term), '’', "'")) AS typed
MATCH (term:Term) WHERE term.documents > 0 AND CASE typed WHEN '' THEN NOT term.hidden
  ELSE typed IN [toLower(term.text), term.word] OR term.word IS NOT NULL AND size(term.text) > 3
    AND typed STARTS WITH term.text AND size(typed) < size(term.text) + 5 END
WITH term ORDER BY CASE typed WHEN '' THEN COUNT { (term)-[:ASSOCIATED]-() } * term.degree
  ELSE size(term.text) END DESC, term.documents DESC, term.text LIMIT 1
MATCH (term)-[edge:CO_OCCURS]-(other {hidden: false})
WITH term, edge, other, toFloat(edge.documents) / (term.documents + other.documents - edge.documents) AS jaccard
RETURN coalesce(term.word, term.text) AS term, coalesce(other.word, other.text) AS neighbor,
  edge.documents AS documents, round(jaccard, 3) AS jaccard
ORDER BY documents > 1 DESC, jaccard DESC, neighbor LIMIT 25
