WITH rows, coalesce(problem, CASE WHEN rows = [] THEN 'The graph of ' + title + ' has no visible term.'
  ELSE centrality + ' in the graph of ' + title + ', which has ' + size(nodes) + ' terms. Hidden ones are not listed.' END) AS note
#include dashboard/parts/answer
RETURN row.term AS term, round(row.score, 5) AS score, note
