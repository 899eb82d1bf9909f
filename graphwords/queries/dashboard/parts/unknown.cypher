// The sentence `unknown` on a word that is `missing`, or null.
CALL (missing, hasDictionary) {
  WITH left(missing, 3) AS beginning
  MATCH (term:Term) WHERE term.text STARTS WITH beginning
  WITH term ORDER BY term.documents DESC, term.text LIMIT 3
  WITH reduce(line = null, word IN collect(coalesce(term.word, term.text)) | coalesce(line + ', ', '') + word) AS alike
  RETURN 'No document has the term ‘' + missing + '’.' + coalesce(' These start alike: ' + alike + '.', '')
    + CASE WHEN hasDictionary THEN '' ELSE ' Run `graphwords dashboard` to look up its other forms too.' END AS unknown
}
