// Documents are found by a digest of their content.
CREATE INDEX graphwords_document_digest IF NOT EXISTS FOR (document:Document) ON (document.digest)
