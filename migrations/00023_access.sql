-- +goose Up
SELECT begin_migration();

-- NULL for an account with no scope and the usual rights.
ALTER TABLE accounts ADD COLUMN access jsonb;

-- Who looked at whom. Reading changes nothing, and is forgotten after a time, so it is not in the log.
CREATE TABLE access_log (
    at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    entry_id   uuid NOT NULL DEFAULT gen_random_uuid(),
    account_id uuid, -- NULL for the command line
    person_id  uuid NOT NULL,
    what       text NOT NULL,
    position   bigint NOT NULL, -- the head of the log, which tells who had the account then
    PRIMARY KEY (at, entry_id)
);
CREATE INDEX ON access_log (person_id, at, entry_id);
CREATE INDEX ON access_log (account_id, at, entry_id);

ALTER TABLE office ADD COLUMN access_log_months integer NOT NULL DEFAULT 12;

-- An erasure holds this lock exclusively from before it deletes until it commits. So an entry is either
-- there for it to delete, or is written by a statement that sees the erasure.
-- +goose StatementBegin
CREATE FUNCTION note_access(account uuid, kind text, people uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(1685024105, 15);
    INSERT INTO access_log (account_id, person_id, what, position)
    SELECT account, person, kind, (SELECT max(position) FROM events)
    FROM (SELECT DISTINCT unnest(people)) AS seen (person)
    WHERE (SELECT type FROM events WHERE stream_id = person ORDER BY version DESC LIMIT 1) <> 'PersonErased';
END $$;
-- +goose StatementEnd
