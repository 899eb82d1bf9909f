// The share of documents with a term, an edge or a phrase, period by period, as `trend` gives it.
// Parameters: $term, or '' for an example; $every: day, week, month, quarter, year, or '' to fit the dates
// Example: {"term": "login", "every": ""}
// Returns: period, documents, total, share, bar, note; oldest first.

#include dashboard/parts/holders
CALL (held) {
  CALL (held) {
    MATCH (document:Document) WHERE coalesce(document.split, '') <> 'test' RETURN document, 0 AS holds
    UNION ALL UNWIND held AS holder RETURN holder.document AS document, 1 AS holds
  }
  WITH date(document.date) AS day, sum(holds) AS documents, sum(1 - holds) AS total
  OPTIONAL MATCH (page:GraphwordsWords {beginning: ''})
  WITH CASE WHEN NOT toString(day) IN coalesce(page.stray_days, []) THEN day END AS day, documents, total
  RETURN min(day) AS first, max(day) AS last, sum(CASE WHEN day IS NULL THEN total END) AS undated,
    collect(CASE WHEN day IS NOT NULL THEN {day: day, documents: documents, total: total} END) AS days
}
WITH *, [unit IN [{name: 'day', days: 1, months: 0}, {name: 'week', days: 7, months: 0}, {name: 'month', days: 0, months: 1},
  {name: 'quarter', days: 0, months: 3}, {name: 'year', days: 0, months: 12}] | unit {.*, periods: 1 + CASE unit.days
    WHEN 0 THEN duration.inMonths(date.truncate(unit.name, coalesce(first, date())), last).months / unit.months
    ELSE duration.inDays(date.truncate(unit.name, coalesce(first, date())), last).days / unit.days END}] AS units
WITH *, [unit IN units WHERE unit.name = $every
  OR $every = '' AND (unit.name <> 'day' AND unit.periods <= 110 OR unit.name = 'year')][0] AS unit
WITH subject, days, first, undated, unit, CASE
  WHEN first IS NULL THEN 'The documents have no dates. Load them with --date COLUMN.'
  WHEN unit IS NULL THEN '‘' + $every + '’ is no period. Choose day, week, month, quarter or year.'
  WHEN unit.periods > 1000 THEN 'That is ' + unit.periods + ' periods, and Browser shows 1,000 rows. Choose a longer one.'
  ELSE problem END AS problem
CALL (days, first, unit, problem) {
  WITH * WHERE problem IS NULL
  UNWIND days + [step IN range(0, unit.periods - 1) | {documents: 0, total: 0,
    day: date.truncate(unit.name, first) + duration({days: step * unit.days, months: step * unit.months})}] AS entry
  WITH date.truncate(unit.name, entry.day) AS start, sum(entry.documents) AS documents, sum(entry.total) AS total
  WITH *, 1.0 * documents / nullIf(total, 0) AS share ORDER BY start
  RETURN collect({documents: documents, total: total, share: share, period: CASE unit.name
    WHEN 'quarter' THEN left(toString(start), 4) + '-Q' + start.quarter
    ELSE left(toString(start), CASE unit.name WHEN 'year' THEN 4 WHEN 'month' THEN 7 ELSE 10 END) END}) AS rows
}
// A period with few documents beside the others sets no scale.
WITH *, COLLECT { UNWIND rows AS row WITH row.total AS total WHERE total > 0 RETURN total ORDER BY total } AS totals
WITH *, [row IN rows | row {.*, isThin: 0 < row.total < 30 AND 4 * row.total < totals[size(totals) / 2]}] AS rows
WITH *, reduce(top = 1e-9, row IN rows | CASE WHEN row.share > top AND NOT row.isThin THEN row.share ELSE top END) AS top
WITH [row IN rows | row {.*, bar: CASE WHEN row.isThin THEN 'too few documents to say much'
  ELSE left('████████████████████', toInteger(round(20 * coalesce(row.share, 0) / top))) END}] AS rows,
  coalesce(problem, 'Of each ' + unit.name + '’s documents, the share with ' + subject + '.'
  + CASE undated WHEN 0 THEN '' ELSE ' Left out for having no date, or one far from all the others: ' + undated + '.' END) AS note
#include dashboard/parts/answer
RETURN row.period AS period, row.documents AS documents, row.total AS total, round(row.share, 4) AS share,
  row.bar AS bar, note
