// One line of the `document`, from near the first of the `sought` words, with … where the text goes on.
CALL (document, sought) {
  WITH document.text AS text, toLower(' ' + document.text) AS lower
  WITH text, reduce(first = size(text), word IN sought | CASE WHEN size(split(lower, ' ' + toLower(word))[0]) < first
    THEN size(split(lower, ' ' + toLower(word))[0]) ELSE first END) AS first
  WITH text, CASE WHEN first < 140 OR first >= size(text) OR size(text) <= 200 THEN 0 ELSE first - 40 END AS start
  WITH start > 0 AS isLate, size(text) > start + 200 AS goesOn,
    [piece IN split(replace(substring(text, start, 200), '\u001E', ' | '), [' ', '\n', '\r', '\t']) WHERE piece <> ''] AS pieces
  WITH *, pieces[toInteger(isLate AND size(pieces) > 5)..size(pieces) - toInteger(goesOn AND size(pieces) > 5)] AS pieces
  RETURN left('…', toInteger(isLate)) + trim(reduce(line = '', piece IN pieces | line + ' ' + piece))
    + left('…', toInteger(goesOn)) AS excerpt
}
