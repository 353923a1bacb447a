-- +goose Up
ALTER TABLE links ADD COLUMN run_id TEXT NOT NULL DEFAULT '';

CREATE TABLE runs (
    id            TEXT PRIMARY KEY,
    connection_id TEXT NOT NULL, -- the connection that is written to
    copy_of       TEXT NOT NULL, -- for a sandbox, the connection that was read
    status        TEXT NOT NULL,
    author        TEXT NOT NULL,
    started_at    BIGINT NOT NULL
);

CREATE TABLE run_entries (
    run_id       TEXT NOT NULL REFERENCES runs (id),
    handle       TEXT NOT NULL,
    good         TEXT NOT NULL,
    role         BIGINT NOT NULL,
    before_image TEXT NOT NULL,
    after_image  TEXT NOT NULL,
    PRIMARY KEY (run_id, handle)
);

CREATE TABLE run_writers (
    connection_id TEXT PRIMARY KEY,
    writer        TEXT NOT NULL
);
