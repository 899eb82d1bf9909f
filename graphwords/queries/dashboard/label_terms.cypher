// The terms that set a label apart from all other documents, as `terms --label` gives them.
// Parameters: $label, or '' for the largest
// Example: {"label": "billing"}
// Returns: term, score, documents, against, share, against_share, note
WITH $label AS box, null AS rival
#include dashboard/parts/label
#include dashboard/parts/key_terms
