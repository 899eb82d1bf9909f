// Documents ranked by some words: BM25 with a word's number of neighbours in place of its count.
// Parameters: $words, each with its forms as `terms`, a `weight`, and whether it is `needed`: a score is multiplied
//   by the share of those that the document holds; $ids, the documents to choose from, or null for all; $limit
// Returns: ids; scores, from 0 to 1; parallel lists, the best first.
// Example: {"words": [{"terms": ["crash", "crashes"], "weight": 1, "needed": true}], "ids": null, "limit": 10}
WITH $words AS words
#include search/parts/scores
// Grouping drops the words' holders from the rows, or the sort would count them against its memory once for each row.
WITH document.id AS id, max(score) AS score WHERE $ids IS NULL OR id IN $ids
WITH id, score ORDER BY score DESC, id LIMIT $limit
RETURN collect(id) AS ids, collect(score) AS scores
