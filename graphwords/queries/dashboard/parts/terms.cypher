// The `terms` that $term stands for, or else a `problem`. A stop word is a word with no text.
WITH trim($term) AS box
#include dashboard/parts/typed
WITH *, left(typed, 300) AS text
#include dashboard/parts/words
WITH *, [word IN words WHERE word.term IS NULL AND word.text <> ''][0].spelling AS missing
#include dashboard/parts/unknown
WITH corpus, typed, letter, inside, words, unknown, [word IN words WHERE word.term IS NOT NULL | word.term] AS terms
WITH *, [term IN terms | coalesce(term.word, term.text)] AS names, CASE
  WHEN size(typed) > 300 THEN 'That is over 300 characters. Type a word or a few.'
  WHEN unknown IS NOT NULL THEN unknown
  WHEN terms = [] THEN '‘' + typed + '’ is no term in this corpus: a stop word, or no word at all.' END AS problem
