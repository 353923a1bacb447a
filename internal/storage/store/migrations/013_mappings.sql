-- +goose Up
CREATE TABLE mappings (
    connection_id TEXT NOT NULL,
    name          TEXT NOT NULL,
    settings      TEXT NOT NULL, -- a JSON object
    saved_by      TEXT NOT NULL,
    saved_at      BIGINT NOT NULL,
    PRIMARY KEY (connection_id, name)
);
