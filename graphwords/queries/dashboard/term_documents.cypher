// The passages of a term, an edge or a phrase, as `context` gives them.
// Parameters: $term, or '' for an example
// Example: {"term": "login loop"}
// Returns: id, left, match, right, note

#include dashboard/parts/holders
CALL (corpus, words, terms, held, isPhrase, phrase, letter, inside) {
  UNWIND held AS holder
  WITH holder.document AS document, holder.places AS counted
  #include dashboard/parts/id_order
  WITH document, counted, order, document.text AS text ORDER BY order, document.id LIMIT 20
  #include dashboard/parts/folded
  WITH *, '  ' + folded + '  ' AS padded, [word IN words WHERE isPhrase OR word.text <> ''] AS sought
  // The graphs keep no positions, so the first and the last word are found in the text, outside any address.
  WITH *, [word IN [sought[0], sought[-1]] | reduce(found = [], way IN word.written | found + [stop IN toIntegerList(
    reduce(stops = [0], part IN split(folded, way)[..-1][..500] | stops + (stops[-1] + size(part) + size(way)))[1..])
    WHERE NOT substring(padded, stop - size(way), 4) =~ inside AND NOT substring(padded, stop, 4) =~ inside
      AND NOT right(left(folded, stop - size(way)), 60) =~ '(?s).*(@|(://|www\\.)\\S*)'
      AND NOT substring(folded, stop, 30) =~ '(?s)([\\w.]*@\\w|\\.(com|org|net|edu|gov)\\b).*'
    | [stop - size(way), stop]])] AS ends
  CALL (corpus, terms, isPhrase, phrase, inside, folded, padded, ends, counted) {
    UNWIND CASE WHEN isPhrase OR size(terms) = 1 OR corpus.directed THEN [0] ELSE [0, 1] END AS side
    UNWIND ends[side] AS first
    UNWIND CASE WHEN size(terms) = 1 AND NOT isPhrase THEN [first]
      ELSE [last IN ends[1 - side] WHERE first[1] <= last[0] < first[1] + 300] END AS last
    WITH toInteger(first[0]) AS start, toInteger(last[1]) AS stop
    WITH *, substring(folded, start, stop - start) AS stretch
    WHERE CASE WHEN isPhrase THEN stretch =~ phrase ELSE NOT stretch CONTAINS '\u001E' END
    // An edge's places are as many as its count: those with the fewest words between its ends.
    WITH start, stop ORDER BY size([at IN range(start, stop - 1) WHERE substring(padded, at + 2, 1) =~ '[\\p{L}\\p{N}\\p{So}]'
      AND NOT substring(padded, at, 4) =~ inside]) * toInteger(size(terms) = 2), start
    WITH collect([start, stop]) AS nearest
    UNWIND CASE nearest WHEN [] THEN [[0, 0]] ELSE nearest[..CASE WHEN isPhrase THEN 20 ELSE counted END] END AS place
    WITH place ORDER BY place
    RETURN collect(place) AS places
  }
  // Each document gives one passage before any gives a second.
  UNWIND range(0, size(places) - 1) AS turn
  WITH document.id AS id, order, text, turn, toInteger(places[turn][0]) AS start, toInteger(places[turn][1]) AS stop
  ORDER BY turn, order, id LIMIT 20
  WITH *, right(left(text, start), 61) AS before, substring(text, stop, 61) AS after ORDER BY order, id, turn
  WITH *, [side IN [before, reverse(after)] | CASE WHEN size(side) <= 60 THEN side ELSE coalesce([at IN range(1, 60)
    WHERE left(side, at + 1) =~ '[^\\s\\x1E]{0,20}[\\s\\x1E]+[^\\s\\x1E]' | substring(side, at)][0], substring(side, 1)) END] AS sides
  RETURN collect([cell IN [id, sides[0], substring(text, start, stop - start), reverse(sides[1])] |
    replace(cell, '\u001E', '\n')]) AS rows
}
WITH rows, coalesce(problem, CASE held WHEN [] THEN 'No document outside the test split has ' + subject + '.'
  ELSE 'Documents with ' + subject + ': ' + size(held) + '. At most 20 passages are shown, in the order of the ids.' END) AS note
#include dashboard/parts/answer
RETURN row[0] AS id, row[1] AS left, row[2] AS match, row[3] AS right, note
