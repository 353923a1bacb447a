-- +goose Up
-- The fields whose words are indexed with those of the pack.
CREATE TABLE search_fields (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- What those fields held when a live record's words were indexed.
ALTER TABLE records ADD COLUMN search_text TEXT NOT NULL DEFAULT '';
