// A term's text is unique.
CREATE CONSTRAINT graphwords_term_text IF NOT EXISTS FOR (term:Term) REQUIRE term.text IS UNIQUE
