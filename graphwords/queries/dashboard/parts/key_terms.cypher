#include dashboard/parts/keyness
WITH rows, coalesce(problem, 'The terms that most set ' + sides
  + ', by G². `graphwords compare` also says which are significant.') AS note
#include dashboard/parts/answer
RETURN coalesce(row.term.word, row.term.text) AS term, round(row.score, 2) AS score, row.documents AS documents,
  row.against AS against, round(row.share, 4) AS share, round(row.against_share, 4) AS against_share, note
