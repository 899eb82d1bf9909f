// A document's id is unique.
CREATE CONSTRAINT graphwords_document_id IF NOT EXISTS FOR (document:Document) REQUIRE document.id IS UNIQUE
