-- +goose Up
ALTER TABLE revisions ADD COLUMN changes BIGINT NOT NULL DEFAULT 0;

CREATE TABLE change_reports (
    connection_id  TEXT NOT NULL,
    revision       BIGINT NOT NULL, -- the value that this report raised revisions.changes to
    handle_count   BIGINT NOT NULL,
    byte_count     BIGINT NOT NULL,
    handles_before BIGINT NOT NULL, -- the sums of those two over the connection's earlier reports
    bytes_before   BIGINT NOT NULL,
    handles        TEXT NOT NULL,   -- one on each line, quoted
    PRIMARY KEY (connection_id, revision)
);

CREATE TABLE write_leases (
    id            TEXT PRIMARY KEY,
    connection_id TEXT NOT NULL,
    former_keys   BOOLEAN NOT NULL,
    expires_at    BIGINT NOT NULL -- by the database's clock
);
