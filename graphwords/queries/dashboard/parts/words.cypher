// The `words` of `text`, each with its term. From the left, the longest spelling that the corpus knows is taken.
CALL (corpus, text, letter, inside) {
  #include dashboard/parts/folded
  WITH reduce(line = '', piece IN split(folded, [' ', '\t']) | trim(line + ' ' + piece)) AS line
  WITH replace(CASE WHEN line =~ '.*[\\p{IsThai}\\p{IsLao}].*' THEN line ELSE normalize(line, NFKC) END, '\uFE0F', '') AS line
  WITH line, [at IN range(0, size(line)) WHERE NOT substring('  ' + line + '  ', at, 4) =~ inside] AS cuts
  UNWIND range(0, size(cuts) - 2) AS cut
  WITH cuts[cut] AS start, [stop IN cuts[cut + 1..cut + 30] | substring(line, cuts[cut], stop - cuts[cut])] AS spans
  CALL (spans, letter) {
    MATCH (page:GraphwordsWords) WHERE page.beginning IN [spans[0], left(spans[-1], 2)]
    WITH page, page.spellings AS spellings
    UNWIND [at IN range(0, size(spellings) - 1) WHERE spellings[at] IN spans] AS at
    RETURN 1 AS rank, spellings[at] AS spelling, split(page.entries[at], '\n') AS entry
    UNION ALL
    UNWIND spans AS spelling
    MATCH (:Term {text: spelling})
    RETURN 2 AS rank, spelling, [spelling, spelling, spelling] AS entry
    UNION ALL
    WITH spans[0] AS spelling WHERE spelling =~ '[\\p{L}\\p{N}].*'
    RETURN 3 AS rank, spelling, [spelling, '', spelling] AS entry
  }
  OPTIONAL MATCH (term:Term {text: entry[0]})
  WITH * ORDER BY start, size(spelling) DESC, rank
  WITH collect({start: start, stop: start + size(spelling), spelling: spelling, term: term, text: entry[0],
    forms: split(entry[1], '\t'), written: split(entry[2], '\t')}) AS found
  RETURN reduce(taken = [], word IN found |
    CASE WHEN word.start < taken[-1].stop THEN taken ELSE taken + word END) AS words
}
