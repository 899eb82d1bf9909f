// The documents that have $term are `held`. Two plain words are an edge, and more, or any in quotes, are a phrase.
#include dashboard/parts/terms
WITH *, typed =~ '["“„][^"“”„*]*["”“]' AS isQuoted
WITH *, size(terms) > 2 OR isQuoted AND size(words) > 1 AS isPhrase
WITH *, CASE
  WHEN NOT isQuoted AND toLower(typed) <> toLower(coalesce(words[0].spelling, ''))
    AND typed =~ '.*(["“”„*?()]|(?<!\\d),|,(?!\\d)|&&|\\|\\||\\b(AND|OR|NOT)\\b|(?<!\\S)[-+!]\\p{L}).*'
  THEN 'This takes words, or a "phrase". For wildcards and operators, use `graphwords context` or `graphwords trend`.'
  WHEN problem IS NOT NULL THEN problem
  WHEN NOT isPhrase AND terms[0] = terms[1] THEN 'No edge joins ‘' + names[0] + '’ to itself. Give it once.' END AS problem,
  CASE WHEN isPhrase THEN 'the phrase ‘' + btrim(typed, '"“”„') + '’'
    WHEN size(terms) = 2 THEN '‘' + names[0] + '’ and ‘' + names[1] + '’ in one window'
    ELSE '‘' + names[0] + '’' END AS subject,
  reduce(pattern = null, word IN words | coalesce(pattern + '(?:(?!' + letter + ')[^\\x1E\\p{So}])*', '') + '(?:'
    + reduce(ways = '(?!)', way IN word.written | ways + '|\\Q' + replace(way, '\\E', '\\E\\\\E\\Q') + '\\E') + ')'
    + replace("(?!(?<=@)['_-]?@)", '@', letter)) AS phrase
CALL (corpus, terms, problem, isPhrase, phrase, letter) {
  WITH * WHERE problem IS NULL
  UNWIND terms AS rarest
  WITH rarest ORDER BY rarest.documents LIMIT 1
  MATCH (rarest)<-[:OF]-(own:DocumentTerm)<-[:CONTAINS]-(document) WHERE coalesce(document.split, '') <> 'test'
  WITH own, document, CASE WHEN isPhrase THEN document.text END AS text,
    [term IN terms WHERE term <> rarest | term.text][0] AS partner, rarest = terms[0] AS isSource
  #include dashboard/parts/folded
  WITH document, CASE
    WHEN isPhrase THEN toInteger(folded =~ replace("(?s).*?(?<!@)(?!(?<=#['_-]?)#)", '#', letter) + phrase + '.*')
    WHEN partner IS NULL THEN own.count
    ELSE [(own)-[edge:CO_OCCURS]-(other) WHERE other.text = partner
      AND (NOT corpus.directed OR (startNode(edge) = own) = isSource) | edge.count][0] END AS places
  WHERE places > 0
  RETURN collect({document: document, places: places}) AS held
}
