-- +goose Up
-- A connection's own mode before and after the change. They are empty where that is not known.
ALTER TABLE flag_changes ADD COLUMN from_mode TEXT NOT NULL DEFAULT '';
ALTER TABLE flag_changes ADD COLUMN to_mode TEXT NOT NULL DEFAULT '';

CREATE TABLE shadow_goods (
    connection_id TEXT NOT NULL,
    good          TEXT NOT NULL,
    is_hidden     BOOLEAN NOT NULL,
    is_priced     BOOLEAN NOT NULL,
    conflicting   TEXT NOT NULL, -- the decision as JSON if the good's prices conflict, or else empty
    PRIMARY KEY (connection_id, good)
);
