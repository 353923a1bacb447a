-- +goose Up
CREATE TABLE customers (
    connection_id TEXT NOT NULL,
    customer_id   TEXT NOT NULL,
    search_text   TEXT NOT NULL,
    entries       BIGINT NOT NULL, -- how many rows of customer_parts it has, which is never none
    PRIMARY KEY (connection_id, customer_id)
);

-- A column that ends in _key is cut to a length that PostgreSQL can index.
CREATE TABLE customer_parts (
    connection_id TEXT NOT NULL,
    customer_id   TEXT NOT NULL,
    entry_key     TEXT NOT NULL, -- the number's key or else the wording's, after a mark that says which
    name_key      TEXT NOT NULL,
    part_key      TEXT NOT NULL,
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
    updated_at    BIGINT,
    PRIMARY KEY (connection_id, customer_id, entry_key)
);
CREATE INDEX customer_parts_by_name ON customer_parts (connection_id, customer_id, name_key);
CREATE INDEX customer_parts_by_part ON customer_parts (connection_id, customer_id, part_key);
