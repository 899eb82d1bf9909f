// With nothing in `box`, the first term of the first topic stands in.
MATCH (corpus:Corpus)
CALL (box) {
  WITH * WHERE box = ''
  OPTIONAL MATCH (topic:GraphwordsTopic)
  WITH topic.terms[0] AS first ORDER BY topic.number LIMIT 1
  MATCH (term:Term {hidden: false})
  WITH term ORDER BY term.text <> first, term.documents DESC, term.text LIMIT 1
  RETURN max(term.text) AS example
}
WITH corpus, coalesce(example, box) AS typed, COUNT { (:GraphwordsWords) } > 0 AS hasDictionary
#include dashboard/parts/letters
