-- +goose Up
CREATE TABLE customers (
    connection_id TEXT NOT NULL,
    customer_id   TEXT NOT NULL,
    search_text   TEXT NOT NULL,
    entries       BIGINT NOT NULL, -- how many rows of customer_parts it has, which is never none
    PRIMARY KEY (connection_id, customer_id)
);

-- Each key starts with a digest of the connection and the customer, and is short enough for PostgreSQL to index.
-- If the indexes started with those two columns instead, a planner that does not yet know of a large customer
-- would take any of them, and read all of that customer's rows.
CREATE TABLE customer_parts (
    connection_id TEXT NOT NULL,
    customer_id   TEXT NOT NULL,
    entry_key     TEXT PRIMARY KEY, -- the number's key or else the wording's, after a mark that says which
    name_key      TEXT,
    search_text   TEXT NOT NULL,
    customer_sku  TEXT NOT NULL,
    name          TEXT NOT NULL,
    part_id       TEXT NOT NULL,
    source        TEXT NOT NULL,
    unit          TEXT NOT NULL,
    factor        TEXT NOT NULL,
    price         TEXT NOT NULL,
    part_unit     TEXT NOT NULL,
    part_currency TEXT NOT NULL,
    author        TEXT NOT NULL,
    updated_at    BIGINT
);
CREATE INDEX customer_parts_by_name ON customer_parts (name_key);
