// Hide or show terms, in the collection's graph and the labels'.
// Parameters: $terms, in lower case; $hidden
// Returns: terms, those found.
MATCH (term:Term) WHERE toLower(term.text) IN $terms
SET term.hidden = $hidden
WITH term
CALL (term) {
  MATCH (label:Label)
  MATCH (own:LabelTerm {label: label.name, text: term.text})
  SET own.hidden = $hidden
}
RETURN collect(toLower(term.text)) AS terms
