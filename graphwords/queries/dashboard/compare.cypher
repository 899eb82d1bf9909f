// The ten terms that lean furthest to each of two labels, by a z-score on their shares of documents.
// Parameters: $label and $against, or '' for the largest ones
// Example: {"label": "billing", "against": "shipping"}
// Returns: leans_to, term, percent (of that label's documents), against, percent_against
MATCH (label:Label) WHERE $label = '' OR toLower(label.name) = toLower(trim($label))
WITH label ORDER BY label.name = $label DESC, label.documents DESC, label.name LIMIT 1
MATCH (rival:Label) WHERE rival <> label AND ($against = '' OR toLower(rival.name) = toLower(trim($against)))
WITH label, rival ORDER BY rival.name = $against DESC, rival.documents DESC, rival.name LIMIT 1
UNWIND [[label, rival], [rival, label]] AS sides
WITH sides[0] AS here, sides[1] AS there WHERE there.documents > 0
CALL (here, there) {
  MATCH (here)-[:CONTAINS]->(own {hidden: false})-[:OF]->(term)
  OPTIONAL MATCH (other:LabelTerm {label: there.name, text: own.text})
  WITH term, own.documents + coalesce(other.documents, 0) AS both, 100.0 * own.documents / here.documents AS percent,
    100.0 * coalesce(other.documents, 0) / there.documents AS against
  WHERE percent > against
  RETURN coalesce(term.word, term.text) AS term, percent, against
  ORDER BY (percent - against) / sqrt(both * (here.documents + there.documents - both)) DESC, term LIMIT 10
}
RETURN here.name AS leans_to, term, round(percent, 1) AS percent, there.name AS against,
  round(against, 1) AS percent_against
