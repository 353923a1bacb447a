-- +goose Up
CREATE TABLE grants (
    id            TEXT PRIMARY KEY,
    subject       TEXT NOT NULL,
    connection_id TEXT NOT NULL,
    reason        TEXT NOT NULL,
    granted_by    TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    expires_at    BIGINT NOT NULL,
    revoked_at    BIGINT,
    revoked_by    TEXT
);
CREATE INDEX grants_by_subject ON grants (subject, expires_at);

CREATE TABLE access_log (
    id            TEXT NOT NULL,
    at            BIGINT NOT NULL,
    subject       TEXT NOT NULL,
    role          TEXT NOT NULL,
    action        TEXT NOT NULL,
    connection_id TEXT NOT NULL,
    query         TEXT NOT NULL,
    grant_id      TEXT NOT NULL,
    detail        TEXT NOT NULL,
    PRIMARY KEY (at, id)
);
CREATE INDEX access_log_by_connection ON access_log (connection_id, at, id);
CREATE INDEX access_log_by_subject ON access_log (subject, at, id);
