-- +goose Up
SELECT begin_migration();

-- Finds what an account was called at a position, without reading its sign-ins.
CREATE INDEX account_names ON events (stream_id, position) WHERE type IN ('AccountCreated', 'AccountRenamed', 'PersonLinked');

-- As before, and an erasure may also take a former identity from an account that stays.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION admit_blanking() RETURNS trigger LANGUAGE plpgsql AS $$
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
    ELSIF OLD.type = 'IdentityLinked' AND NEW.data = OLD.data #- '{identity, subject}' AND EXISTS (
        SELECT FROM events WHERE stream_id = OLD.stream_id AND version > OLD.version AND type IN ('IdentityLinked', 'AccountPassedOn')
    ) THEN
        RETURN NEW;
    ELSIF OLD.type = 'BatchStarted' AND NEW.data = OLD.data #- '{source, file}' THEN
        RETURN NEW;
    END IF;

    IF NEW.data = OLD.data - ARRAY(SELECT key FROM unnest(removable) AS key WHERE NOT NEW.data ? key) THEN
        RETURN NEW;
    END IF;
    RAISE EXCEPTION 'the event log is append-only: no erasure blanks position % in this way', OLD.position;
END $$;
-- +goose StatementEnd
