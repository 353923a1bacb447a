-- +goose Up
CREATE TABLE shadow_counts (
    connection_id TEXT PRIMARY KEY,
    since         BIGINT NOT NULL,
    searches      BIGINT NOT NULL,
    changed       BIGINT NOT NULL,
    merged        BIGINT NOT NULL,
    priced        BIGINT NOT NULL,
    hidden        BIGINT NOT NULL,
    conflicts     BIGINT NOT NULL
);
CREATE TABLE shadow_samples (
    connection_id TEXT NOT NULL,
    good          TEXT NOT NULL,
    seen_at       BIGINT NOT NULL,
    query         TEXT NOT NULL,
    decisions     TEXT NOT NULL,
    PRIMARY KEY (connection_id, good)
);
CREATE TABLE misses (
    connection_id TEXT NOT NULL,
    query         TEXT NOT NULL,
    times         BIGINT NOT NULL,
    last_at       BIGINT NOT NULL,
    PRIMARY KEY (connection_id, query)
);
