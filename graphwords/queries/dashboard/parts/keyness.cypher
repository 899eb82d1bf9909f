// The `rows` of terms that more of the `label`'s documents hold than of the `rival`'s, or with none of all the others.
CALL (label, rival, problem) {
  WITH * WHERE problem IS NULL
  MATCH (document:Document) WHERE coalesce(document.split, '') <> 'test'
  WITH document, label IN [(document)-[:HAS_LABEL]->(own) | own] AS isOurs,
    rival IN [(document)-[:HAS_LABEL]->(own) | own] AS isRivals
  // A document with both labels is left out of the larger.
  WITH document, CASE WHEN isOurs AND isRivals THEN toInteger(label.documents > rival.documents)
    WHEN isOurs THEN 0 WHEN isRivals OR rival IS NULL THEN 1 END AS side, isOurs AND isRivals AS isShared
  WHERE side IS NOT NULL
  WITH side, coalesce(left(document.digest, 20), document.id) AS digest, collect(document) AS copies,
    collect(CASE WHEN isShared THEN document END) AS shared
  // In the score, the copies of a long text count once on each side.
  WITH *, CASE WHEN size(copies) > 1 THEN reduce(line = '', piece IN [piece IN
    split(left(copies[0].text, 2000), [' ', '\n', '\r', '\t', '\u00A0', '\u001E'])
    WHERE piece <> '' AND NOT piece CONTAINS '@' AND NOT piece CONTAINS '://'][..35] | trim(line + ' ' + piece)) END AS line
  WITH side, copies, shared, CASE WHEN line =~ replace('(?: *+(?:[#]{1,2}+|[^ #]++)){6}.*', '#',
    '\\x{E00}-\\x{EFF}\\x{1000}-\\x{109F}\\x{1780}-\\x{17FF}\\x{3040}-\\x{9FFF}') AND reduce(bytes = 0, sign IN split(left(line, 35), '') |
    bytes + 1 + toInteger(sign > '~') + toInteger(sign >= '\u0800')) >= 35 THEN copies[1..] ELSE [] END AS repeats
  RETURN sum((1 - side) * size(copies)) AS ours, sum(side * size(copies)) AS theirs,
    sum((1 - side) * size(repeats)) AS ourRepeats, sum(side * size(repeats)) AS theirRepeats,
    collect(CASE WHEN size(shared + repeats) > 0 THEN {side: side, shared: shared, repeats: repeats} END) AS corrections
}
CALL (label, rival, ours, theirs, ourRepeats, theirRepeats, corrections) {
  WITH * WHERE ours > 0 AND theirs > 0
  CALL (label, rival, corrections) {
    MATCH (label)-[:CONTAINS]->(own {hidden: false})-[:OF]->(term)
    RETURN term, [own.documents, CASE WHEN rival IS NULL THEN term.documents - own.documents ELSE 0 END, 0, 0] AS counts
    UNION ALL
    MATCH (rival)-[:CONTAINS]->(own {hidden: false})-[:OF]->(term)
    RETURN term, [0, own.documents, 0, 0] AS counts
    UNION ALL
    UNWIND corrections AS one
    UNWIND [document IN one.shared | [document, [-one.side, one.side - 1, 0, 0]]]
      + [document IN one.repeats | [document, [0, 0, 1 - one.side, one.side]]] AS entry
    WITH entry[0] AS document, entry[1] AS counts
    MATCH (document)-[:CONTAINS]->()-[:OF]->(term {hidden: false})
    RETURN term, counts
  }
  WITH term, sum(counts[0]) AS documents, sum(counts[1]) AS against, sum(counts[2]) AS again, sum(counts[3]) AS againThere
  WHERE 1.0 * documents / ours > 1.0 * against / theirs
  WITH *, documents - again AS k, documents + against - again - againThere AS a, ours - ourRepeats AS b,
    ours + theirs - ourRepeats - theirRepeats AS n
  #include dashboard/parts/g2
  // A term needs 5 documents, or if none has as many 2, or 1.
  WITH *, [fewest IN [5, 2, 1] WHERE documents + against >= fewest][0] AS fewest WHERE score > 0
  WITH * ORDER BY fewest DESC, score DESC, term.text LIMIT 20
  WITH collect({term: term, score: score, documents: documents, against: against, fewest: fewest,
    share: 1.0 * documents / ours, against_share: 1.0 * against / theirs}) AS best
  RETURN [row IN best WHERE row.fewest = best[0].fewest] AS rows
}
WITH label, rows, '‘' + label.name + '’ (' + ours + ' documents) from '
  + coalesce('‘' + rival.name + '’', 'the rest') + ' (' + theirs + ')' AS sides, CASE
  WHEN problem IS NOT NULL THEN problem
  WHEN ours = 0 OR theirs = 0 THEN 'One side has no documents of its own outside the test split, so nothing can be compared.'
  WHEN rows = [] THEN 'No term is more common in ‘' + label.name + '’ than on the other side.' END AS problem
