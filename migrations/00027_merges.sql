-- +goose Up
SELECT begin_migration();

-- Whom payroll should keep in place of someone who is removed, and their number then.
ALTER TABLE handover_rows ADD COLUMN merged_into uuid, ADD COLUMN merged_into_number text;
CREATE INDEX ON handover_rows (merged_into) WHERE merged_into IS NOT NULL;

-- A merge can bring a postal address too.
CREATE INDEX people_merged ON events (stream_id) WHERE type = 'PersonMerged';

-- Takes some residences and postal addresses out of the data of a merge, or of its undo.
CREATE FUNCTION without_copies(merged jsonb, ids text[]) RETURNS jsonb LANGUAGE sql IMMUTABLE STRICT
    RETURN merged - '{residences, postal_addresses}'::text[] || coalesce((
        SELECT jsonb_object_agg(list, kept) FROM (
            SELECT list, jsonb_agg(item ORDER BY place)
            FROM unnest('{residences, postal_addresses}'::text[]) AS list, jsonb_array_elements(merged->list) WITH ORDINALITY AS items (item, place)
            WHERE item->>'id' <> ALL(ids) GROUP BY list) AS lists (list, kept)), '{}');

-- As before. A merge may also lose an address that is blanked, and an undone one all its data.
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

    IF NEW.data IS NULL AND EXISTS (
        SELECT FROM events WHERE stream_id = OLD.stream_id AND version > OLD.version AND type = 'MergeBlanked'
           AND data->'versions' @> to_jsonb(OLD.version)
    ) THEN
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
    ) OR EXISTS (
        SELECT FROM events, jsonb_array_elements(data->'residences') AS copied WHERE stream_id = OLD.stream_id
           AND copied->'renamings' @> jsonb_build_array(jsonb_build_object('id', OLD.data->>'renaming')) AND copied->>'id' = ANY(redacted)
    )) THEN
        RETURN NEW;
    ELSIF OLD.type IN ('PersonMerged', 'MergeUndone') AND OLD.data @> NEW.data
        AND without_copies(NEW.data, redacted) = without_copies(OLD.data, redacted)
    THEN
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
