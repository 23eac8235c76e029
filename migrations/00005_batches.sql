-- +goose Up
SELECT begin_migration();

-- A simple list of imports and other changes to many people.
CREATE TABLE batches (
    batch_id   uuid PRIMARY KEY,
    kind       text NOT NULL,
    started_at timestamptz NOT NULL,
    state      jsonb NOT NULL,
    headers    text NOT NULL -- the hash of an import's header row
);
CREATE INDEX ON batches (kind, started_at, batch_id);
CREATE INDEX ON batches (headers, started_at);

CREATE INDEX ON events (batch_id, position) WHERE batch_id IS NOT NULL;

-- Files on their way to an import. They are encrypted with a key that only
-- their user's browser has, so no backup and no write-ahead log can show them.
CREATE TABLE uploads (
    upload_id  bytea PRIMARY KEY,
    account_id uuid NOT NULL,
    expires_at timestamptz NOT NULL,
    file       bytea NOT NULL,
    answers    bytea NOT NULL
);
ALTER TABLE uploads ALTER file SET STORAGE EXTERNAL;
