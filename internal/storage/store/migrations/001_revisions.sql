-- +goose Up
CREATE TABLE revisions (
    connection_id TEXT PRIMARY KEY,
    catalog       BIGINT NOT NULL DEFAULT 0,
    links         BIGINT NOT NULL DEFAULT 0,
    former_keys   BOOLEAN NOT NULL DEFAULT FALSE
);
