// A term stands once in each label's graph.
CREATE CONSTRAINT graphwords_label_term IF NOT EXISTS FOR (term:LabelTerm) REQUIRE (term.label, term.text) IS UNIQUE
