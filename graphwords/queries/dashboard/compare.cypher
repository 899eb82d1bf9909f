// The terms that set one label apart from another, as `compare --against` gives them.
// Parameters: $label and $against, or '' for the largest ones
// Example: {"label": "billing", "against": "shipping"}
// Returns: term, score, documents, against, share, against_share, note
WITH $label AS box
#include dashboard/parts/label
WITH label AS first, problem AS noFirst, CASE WHEN $against <> '' THEN $against ELSE coalesce(COLLECT {
  MATCH (other:Label) WHERE other <> label RETURN other.name ORDER BY other.documents DESC, other.name LIMIT 1
}[0], '') END AS box
#include dashboard/parts/label
WITH first AS label, label AS rival, coalesce(noFirst, problem,
  CASE WHEN first = label THEN 'Both sides are ‘' + label.name + '’. A comparison takes two labels.' END) AS problem
#include dashboard/parts/key_terms
