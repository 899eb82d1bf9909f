// The commonest words that a mistyped one could stand for: about as long, and alike at one end.
// Parameters: $term, in lower case
// Example: {"term": "lgoin"}
// Returns: words
MATCH (term:Term) WHERE abs(size(term.text) - size($term)) <= 3
WITH term, toLower(term.text) AS text
WHERE left(text, 1) = left($term, 1) OR right(text, 2) = right($term, 2)
WITH term ORDER BY text = $term DESC, term.documents DESC, term.text LIMIT 2000
RETURN collect(coalesce(term.word, term.text)) AS words
