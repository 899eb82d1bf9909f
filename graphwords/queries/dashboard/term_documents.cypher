// The documents in which a term is most central.
// Parameters: $term, or '' for a well-connected one
// Example: {"term": "battery"}
// Returns: term, id, text
WITH toLower(replace(trim($term), '’', "'")) AS typed
MATCH (term:Term) WHERE term.documents > 0 AND CASE typed WHEN '' THEN NOT term.hidden
  ELSE typed IN [toLower(term.text), term.word] OR term.word IS NOT NULL AND size(term.text) > 3
    AND typed STARTS WITH term.text AND size(typed) < size(term.text) + 5 END
WITH term ORDER BY CASE typed WHEN '' THEN COUNT { (term)-[:ASSOCIATED]-() } * term.degree
  ELSE size(term.text) END DESC, term.documents DESC, term.text LIMIT 1
MATCH (term)<-[:OF]-(own:DocumentTerm)<-[:CONTAINS]-(document)
RETURN coalesce(term.word, term.text) AS term, document.id AS id,
  replace(left(document.text, 400), '\u001E', ' | ') AS text
ORDER BY own.pagerank DESC, id LIMIT 15
