// A term's stored properties, and its ICW: the collection's highest degree over its own, or over the least positive.
// Parameters: $term; $degree, which is degree, or strength if edges have weights
// Example: {"term": "login", "degree": "degree"}
// Returns: properties; icw, which is null for a term that only test documents hold.
CALL () {
  MATCH (other:Term) WITH other[$degree] AS degree WHERE degree > 0
  RETURN toFloat(max(degree)) AS top, min(degree) AS least
}
MATCH (term:Term {text: $term})
RETURN properties(term) AS properties,
  CASE WHEN term.documents = 0 THEN null WHEN term[$degree] > 0 THEN top / term[$degree]
    ELSE coalesce(top / least, 1.0) END AS icw
