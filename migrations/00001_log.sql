-- +goose Up

-- The only truth. Positions are gapless and in commit order, because every
-- append holds the append lock.
CREATE TABLE events (
    position    bigint PRIMARY KEY CHECK (position > 0),
    stream_kind text NOT NULL,
    stream_id   uuid NOT NULL,
    version     integer NOT NULL CHECK (version > 0),
    type        text NOT NULL,
    schema      integer NOT NULL,
    data        jsonb, -- the one column that may hold personal data
    recorded_at timestamptz NOT NULL,
    recorded_on date NOT NULL, -- the office's day then, so that no report depends on today's time zone
    actor_id    uuid,
    command_id  uuid NOT NULL,
    batch_id    uuid,
    reverses    bigint CHECK (reverses < position),
    caused_by   bigint CHECK (caused_by < position),
    UNIQUE (stream_id, version)
);

-- +goose StatementBegin
CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the event log is append-only: % is refused', TG_OP;
END $$;
-- +goose StatementEnd

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite();

-- One row per applied command. The fingerprint is derived from personal data,
-- so it stays out of the log's fixed columns.
CREATE TABLE receipts (
    command_id  uuid PRIMARY KEY,
    position    bigint NOT NULL,
    fingerprint bytea
);

-- Values that only one stream may hold, such as personnel numbers.
CREATE TABLE claims (
    scope     text COLLATE "C" NOT NULL,
    value     text COLLATE "C" NOT NULL,
    stream_id uuid NOT NULL,
    PRIMARY KEY (scope, value)
);
CREATE INDEX ON claims (stream_id);

CREATE SEQUENCE generated_numbers;

-- No event will ever be recorded at or before sealed_at.
CREATE TABLE seal (
    single         boolean PRIMARY KEY DEFAULT true CHECK (single),
    sealed_at      timestamptz NOT NULL,
    accepted_until timestamptz NOT NULL -- how far ahead of the clock an admin lets the log be
);
INSERT INTO seal (sealed_at, accepted_until) VALUES ('epoch', 'epoch');

-- How far each report has read. A row commits together with its report's rows.
CREATE TABLE checkpoints (
    name     text PRIMARY KEY,
    position bigint NOT NULL DEFAULT 0,
    ran_at   timestamptz,
    failure  text
);

CREATE TABLE office (
    single    boolean PRIMARY KEY DEFAULT true CHECK (single),
    time_zone text NOT NULL,
    country   text NOT NULL DEFAULT '',
    language  text NOT NULL DEFAULT '',
    url       text NOT NULL DEFAULT ''
);

-- A function of its own, so that a test can step the database's time.
CREATE FUNCTION log_clock() RETURNS timestamptz LANGUAGE sql VOLATILE
    RETURN clock_timestamp();

-- The key is "domi" in ASCII, and 1. Every release must use the same one.
CREATE FUNCTION take_append_lock() RETURNS void LANGUAGE sql VOLATILE
    RETURN pg_advisory_xact_lock(1685024105, 1);

-- +goose StatementBegin
CREATE FUNCTION begin_migration() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM take_append_lock();
    LOCK TABLE checkpoints IN EXCLUSIVE MODE;
END $$;
-- +goose StatementEnd
