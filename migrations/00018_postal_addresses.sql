-- +goose Up
SELECT begin_migration();

-- A simple list: where post goes in place of the residence. On any day, each person has at most one row, and most have none.
CREATE TABLE postal_addresses (
    person_id         uuid NOT NULL,
    first_day         date NOT NULL,
    last_day          date NOT NULL,
    postal_address_id uuid NOT NULL,
    since             date, -- its first and last day, where it has them
    until             date,
    street            text COLLATE dictionary NOT NULL,
    extra             text NOT NULL,
    postal_code       text COLLATE "C" NOT NULL,
    city              text COLLATE dictionary NOT NULL,
    region            text NOT NULL,
    country           text COLLATE "C" NOT NULL,
    PRIMARY KEY (person_id, first_day)
);

-- Finds who has ever had one, for a view of the past.
CREATE INDEX postal_addresses_set ON events (stream_id) WHERE type = 'PostalAddressSet';

-- As before, and the id in an AddressRedacted may also be that of a postal address.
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
    ELSIF NEW.data IS NULL AND (OLD.data->>'residence' = ANY(redacted) OR OLD.data->>'postal_address' = ANY(redacted) OR EXISTS (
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
