// A term in each label's graph: the documents that hold it, of how many, and its degree centrality.
// Parameters: $term; $degree, which is degree, or strength if edges have weights
// Example: {"term": "login", "degree": "degree"}
// Returns: label, documents, size, centrality; zeros where the term is absent.
MATCH (label:Label) WHERE label.documents > 0
OPTIONAL MATCH (node:LabelTerm {label: label.name, text: $term})
RETURN label.name AS label, coalesce(node.documents, 0) AS documents, label.documents AS size,
  CASE WHEN node IS NULL THEN 0.0 WHEN label.terms = 1 THEN 1.0
    ELSE toFloat(node[$degree]) / (label.terms - 1) END AS centrality
