-- +goose Up
CREATE TABLE connections (
    number   INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    -- Rises whenever the connection's words change, which tells other processes to read them again.
    revision INTEGER NOT NULL DEFAULT 0,
    live     INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE records (
    -- The connection's number is in the upper 32 bits, so a scan reads one range.
    number          INTEGER PRIMARY KEY,
    connection      INTEGER NOT NULL,
    handle          TEXT NOT NULL,
    id              TEXT NOT NULL,
    source          TEXT NOT NULL,
    raw_source      TEXT NOT NULL,
    name            TEXT NOT NULL,
    pack            TEXT NOT NULL,
    description     TEXT NOT NULL,
    sku             TEXT NOT NULL,
    upc             TEXT NOT NULL,
    upc_case        TEXT NOT NULL,
    unit_of_measure TEXT NOT NULL,
    list_price      TEXT NOT NULL,
    price1          TEXT NOT NULL,
    currency        TEXT NOT NULL,
    price_from      TEXT NOT NULL,
    former_keys     TEXT NOT NULL,
    extra           TEXT NOT NULL,
    deleted         INTEGER NOT NULL,
    -- What finds the record. All are null once it is deleted.
    id_key          TEXT,
    sku_key         TEXT,
    upc_key         TEXT,
    upc_case_key    TEXT,
    words_row       INTEGER
) STRICT;

CREATE UNIQUE INDEX records_by_handle ON records (connection, handle);
CREATE INDEX records_by_id ON records (connection, id_key) WHERE id_key IS NOT NULL;
CREATE INDEX records_by_sku ON records (connection, sku_key) WHERE sku_key IS NOT NULL;
CREATE INDEX records_by_upc ON records (connection, upc_key) WHERE upc_key IS NOT NULL;
CREATE INDEX records_by_upc_case ON records (connection, upc_case_key) WHERE upc_case_key IS NOT NULL;

-- Tokens are cut and folded in Go, and each starts with its connection's number: "7_kraut".
CREATE VIRTUAL TABLE words USING fts5 (
    name, pack, description,
    content = '', contentless_delete = 1, detail = column, tokenize = "ascii tokenchars '_.,/'"
);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (words, row);
