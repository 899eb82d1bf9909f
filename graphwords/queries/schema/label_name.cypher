// A label's name is unique.
CREATE CONSTRAINT graphwords_label_name IF NOT EXISTS FOR (label:Label) REQUIRE label.name IS UNIQUE
