// The share of documents that hold a term, by week, month or year as the dates' span suggests.
// Parameters: $term, or '' for a well-connected one
// Example: {"term": "login"}
// Returns: term, period, documents, percent, bar; oldest first.
WITH toLower(replace(trim($term), '’', "'")) AS typed
MATCH (term:Term) WHERE term.documents > 0 AND CASE typed WHEN '' THEN NOT term.hidden
  ELSE typed IN [toLower(term.text), term.word] OR term.word IS NOT NULL AND size(term.text) > 3
    AND typed STARTS WITH term.text AND size(typed) < size(term.text) + 5 END
WITH term ORDER BY CASE typed WHEN '' THEN COUNT { (term)-[:ASSOCIATED]-() } * term.degree
  ELSE size(term.text) END DESC, term.documents DESC, term.text LIMIT 1
CALL () {
  MATCH (document:Document)
  WITH duration.inDays(min(date(document.date)), max(date(document.date))).days AS days
  RETURN CASE WHEN days > 1500 THEN 'year' WHEN days > 200 THEN 'month' ELSE 'week' END AS unit
}
CALL (term) {
  MATCH (document:Document) RETURN document, 1 AS every, 0 AS holds
  UNION ALL MATCH (term)<-[:OF]-(:DocumentTerm)<-[:CONTAINS]-(document) RETURN document, 0 AS every, 1 AS holds
}
WITH * WHERE coalesce(document.split, '') <> 'test'
WITH term, CASE WHEN document.date IS NULL THEN '(no date)' ELSE toString(date.truncate(unit, document.date)) END AS period,
  sum(holds) AS documents, 100.0 * sum(holds) / sum(every) AS percent
WITH term, max(percent) AS top, collect({period: period, documents: documents, percent: percent}) AS rows
UNWIND rows AS row
RETURN coalesce(term.word, term.text) AS term, row.period AS period, row.documents AS documents,
  round(row.percent, 1) AS percent, left('████████████████████', toInteger(round(20.0 * row.percent / top))) AS bar
ORDER BY period
