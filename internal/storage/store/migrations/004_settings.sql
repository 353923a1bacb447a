-- +goose Up
CREATE TABLE settings_revision (
    revision BIGINT NOT NULL
);
INSERT INTO settings_revision (revision) VALUES (1);

CREATE TABLE connections (
    folded_id   TEXT PRIMARY KEY,
    id          TEXT NOT NULL,
    settings    TEXT NOT NULL,
    is_override BOOLEAN NOT NULL
);

CREATE TABLE flags (
    kind          TEXT NOT NULL,
    connection_id TEXT NOT NULL,
    value         TEXT NOT NULL,
    PRIMARY KEY (kind, connection_id)
);

CREATE TABLE flag_changes (
    revision      BIGINT PRIMARY KEY,
    kind          TEXT NOT NULL,
    connection_id TEXT NOT NULL,
    value         TEXT NOT NULL,
    at            BIGINT NOT NULL,
    subject       TEXT NOT NULL,
    reason        TEXT NOT NULL
);
CREATE INDEX flag_changes_by_connection ON flag_changes (connection_id, revision);
