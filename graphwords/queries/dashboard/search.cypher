// The documents that are most about some words, as `search` ranks them.
// Parameters: $words, or '' for an example
// Example: {"words": "refund charged twice"}
// Returns: id, score, text, note; best first.
WITH trim($words) AS box
#include dashboard/parts/typed
// The words are read twice: as typed, and with compounds opened unless a hidden word is at one end.
CALL (typed) {
  UNWIND split(left(typed, 1000), ' ') AS piece
  WITH piece, split(toLower(btrim(piece, '.,:!?"()')), '-') AS parts
  WITH CASE WHEN size(parts) > 1 AND all(part IN parts WHERE part =~ '\\p{L}{2,}')
    AND NOT EXISTS { (end:Term {hidden: true}) WHERE end.text IN [parts[0], parts[-1]] }
    THEN replace(piece, '-', ' ') ELSE piece END AS piece
  RETURN reduce(line = '', piece IN collect(piece) | line + ' ' + piece) AS opened
}
CALL (corpus, typed, opened, letter, inside) {
  UNWIND [opened, left(typed, 1000)] AS text
  #include dashboard/parts/words
  RETURN collect(words) AS readings
}
CALL (readings) {
  UNWIND readings[0] AS word
  WITH word.text AS text, word.forms AS texts, count(*) AS repeats
  MATCH (form:Term) WHERE form.text IN texts
  WITH * ORDER BY form.documents DESC, form.text
  WITH text, repeats, collect(form) AS forms
  // Hidden words are ignored, and so are those of most documents in a large corpus, if that leaves any.
  WITH collect({repeats: repeats, forms: forms}) AS known, collect(CASE
    WHEN none(form IN forms WHERE form.hidden AND form.text = text) AND any(form IN forms WHERE NOT form.hidden)
    THEN {repeats: repeats, forms: [form IN forms WHERE NOT form.hidden]} END) AS visible
  UNWIND CASE visible WHEN [] THEN known ELSE visible END AS word
  WITH word.forms AS forms, sum(word.repeats) AS repeats
  WITH collect({forms: forms, repeats: repeats}) AS wanted, min(forms[0].documents) AS least, max(forms[0].documents) AS top
  WITH *, CASE WHEN top > 10000 THEN COUNT { (document:Document) WHERE coalesce(document.split, '') <> 'test' } / 2.0
    ELSE top END AS half
  RETURN [word IN wanted WHERE word.forms[0].documents <= half OR word.forms[0].documents = least] AS wanted
}
WITH *, reduce(forms = [], word IN wanted | forms + word.forms) AS forms,
  [word IN readings[0] WHERE word.forms = [''] AND word.text <> ''][0].spelling AS missing, CASE
  WHEN size(typed) > 1000 THEN 'That is over 1,000 characters. `graphwords search` takes any number.'
  WHEN NOT hasDictionary THEN 'Run `graphwords dashboard` first. It lists the forms of the words, after each change.' END AS problem
#include dashboard/parts/unknown
WITH typed, [word IN wanted | word.forms[0]] AS commonest, unknown, problem, null AS without, CASE WHEN problem IS NOT NULL THEN [] ELSE
  [word IN wanted | {terms: [form IN word.forms | form.text], weight: word.repeats, needed: size(wanted) <= 3}]
  + [word IN readings[1] WHERE word.term IN forms | {terms: [word.text], weight: 0.5, needed: false}] END AS words
#include dashboard/parts/found
WITH rows, coalesce(problem, CASE rows
  WHEN [] THEN coalesce(unknown, '‘' + typed + '’ is no term in this corpus: a stop word, or no word at all.')
  ELSE 'The documents most about ' + reduce(line = null, form IN commonest[..12] |
    coalesce(line + ', ', '') + coalesce(form.word, form.text)) + CASE WHEN size(commonest) > 12 THEN ', …' ELSE '' END
    + ', in any form.' + coalesce(' ' + unknown, '') END) AS note
#include dashboard/parts/answer
RETURN row.id AS id, round(row.score, 4) AS score, row.text AS text, note
