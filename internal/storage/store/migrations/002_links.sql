-- +goose Up
CREATE TABLE links (
    id            TEXT PRIMARY KEY,
    connection_id TEXT NOT NULL,
    kind          TEXT NOT NULL,
    first_source  TEXT NOT NULL,
    first_id      TEXT NOT NULL,
    second_source TEXT NOT NULL,
    second_id     TEXT NOT NULL,
    author        TEXT NOT NULL,
    reason        TEXT NOT NULL,
    created_at    BIGINT NOT NULL
);
CREATE INDEX links_by_connection ON links (connection_id, created_at);
