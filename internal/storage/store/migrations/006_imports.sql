-- +goose Up
CREATE TABLE import_checkpoints (
    connection_id TEXT NOT NULL,
    digest        TEXT NOT NULL,
    written       BIGINT NOT NULL,
    finished      BOOLEAN NOT NULL,
    saved_at      BIGINT NOT NULL,
    PRIMARY KEY (connection_id, digest)
);
