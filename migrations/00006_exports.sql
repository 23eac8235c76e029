-- +goose Up
SELECT begin_migration();

-- A simple list: who took which list, and when.
CREATE TABLE exports (
    export_id   uuid PRIMARY KEY,
    exported_at timestamptz NOT NULL,
    account_id  uuid, -- NULL for the command line
    list        text NOT NULL,
    format      text NOT NULL,
    filtered    boolean NOT NULL,
    row_count   integer NOT NULL
);
CREATE INDEX ON exports (exported_at, export_id);
