-- +goose Up
SELECT begin_migration();

-- The few events that erase, and those of other streams that say whom they are about.
CREATE INDEX ON events (position) WHERE type IN ('PersonErased', 'AddressRedacted');
CREATE INDEX ON events ((data->>'person')) WHERE stream_kind <> 'person' AND data->>'person' IS NOT NULL;

-- Only the data of an event can ever change, and only as admit_blanking allows.
DROP TRIGGER append_only ON events;
CREATE TRIGGER append_only
    BEFORE DELETE OR TRUNCATE OR UPDATE OF position, stream_kind, stream_id, version, type, schema,
        recorded_at, recorded_on, actor_id, command_id, batch_id, reverses, caused_by
    ON events FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite();

-- +goose StatementBegin
CREATE FUNCTION require_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT xmin = pg_current_xact_id()::xid FROM events
        WHERE type IN ('PersonErased', 'AddressRedacted') ORDER BY position DESC LIMIT 1) THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'the event log is append-only: UPDATE is refused outside an erasure';
END $$;
-- +goose StatementEnd

CREATE TRIGGER erasure_only BEFORE UPDATE OF data ON events
    FOR EACH STATEMENT EXECUTE FUNCTION require_erasure();

-- An erasure takes values away, and never adds or alters one.
-- +goose StatementBegin
CREATE FUNCTION admit_blanking() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    -- What was typed freely may name anybody.
    removable text[] := '{reason, note, answer}';
    redacted  text[];
BEGIN
    IF NEW.data IS NULL AND (SELECT type FROM events WHERE stream_id = OLD.stream_id ORDER BY version DESC LIMIT 1)
        IN ('PersonErased', 'AccountErased', 'RequestErased', 'HoldErased')
    THEN
        RETURN NEW;
    END IF;

    SELECT array_agg(data->>'residence') INTO redacted FROM events
    WHERE stream_id = OLD.stream_id AND version > OLD.version AND type = 'AddressRedacted';
    IF OLD.type = 'PersonRegistered' THEN
        IF OLD.data->>'residence' = ANY(redacted) THEN
            removable := removable || '{residence, address, since, known_on}';
        END IF;
    ELSIF NEW.data IS NULL AND (OLD.data->>'residence' = ANY(redacted) OR EXISTS (
        SELECT FROM events WHERE stream_id = OLD.stream_id
           AND data->>'renaming' = OLD.data->>'renaming' AND data->>'residence' = ANY(redacted)
    )) THEN
        RETURN NEW;
    ELSIF OLD.type = 'RequestSubmitted' THEN
        removable := removable || '{old}';
    ELSIF OLD.type IN ('AccountCreated', 'AccountRenamed') AND EXISTS (
        SELECT FROM events WHERE stream_id = OLD.stream_id AND version > OLD.version AND type = 'AccountRenamed'
    ) THEN
        removable := removable || '{name, full_name}';
    ELSIF OLD.type = 'BatchStarted' AND NEW.data = OLD.data #- '{source, file}' THEN
        RETURN NEW;
    END IF;

    IF NEW.data = OLD.data - ARRAY(SELECT key FROM unnest(removable) AS key WHERE NOT NEW.data ? key) THEN
        RETURN NEW;
    END IF;
    RAISE EXCEPTION 'the event log is append-only: no erasure blanks position % in this way', OLD.position;
END $$;
-- +goose StatementEnd

CREATE TRIGGER blanking_only BEFORE UPDATE OF data ON events
    FOR EACH ROW EXECUTE FUNCTION admit_blanking();

-- Fails a command that was decided on something that no longer holds.
-- +goose StatementBegin
CREATE FUNCTION require_fresh(holds boolean) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF holds IS NOT TRUE THEN
        RAISE EXCEPTION 'the command was overtaken' USING ERRCODE = 'DM001';
    END IF;
END $$;
-- +goose StatementEnd

-- A simple list of the legal holds that are in force.
CREATE TABLE holds (
    hold_id   uuid PRIMARY KEY,
    person_id uuid NOT NULL UNIQUE
);
