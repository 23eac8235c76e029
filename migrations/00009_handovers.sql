-- +goose Up
SELECT begin_migration();

-- What each hand-over gave payroll. These rows are a record, and no projection: only an erasure
-- changes them. They count once the log has the hand-over's event. A baseline has them too, unlisted.
CREATE TABLE handover_rows (
    handover_id  uuid NOT NULL,
    person_id    uuid NOT NULL,
    part         smallint NOT NULL, -- from 0, where a person has several rows
    sort_name    text COLLATE dictionary NOT NULL,
    given_name   text COLLATE dictionary NOT NULL,
    kinds        text[] NOT NULL,
    before       jsonb,
    after        jsonb,
    group_from   date,
    retroactive  boolean NOT NULL,
    cross_border boolean NOT NULL,
    leaves       uuid[], -- the payrolls that drop what they had on the person
    joins        uuid,   -- the payroll that has them afterwards
    PRIMARY KEY (person_id, handover_id, part)
);
CREATE INDEX ON handover_rows (handover_id, sort_name, given_name, person_id, part);

-- Hand-overs whose rows are being stored. Closing one deletes its line; the rows of one that is left are swept.
CREATE TABLE handover_drafts (
    handover_id uuid PRIMARY KEY,
    started_at  timestamptz NOT NULL DEFAULT now()
);

-- Takes the addresses of one residence out of a stored view. Its days stay, so that payroll can be told what to drop.
CREATE FUNCTION without_address(given jsonb, residence uuid) RETURNS jsonb LANGUAGE sql IMMUTABLE STRICT
    RETURN jsonb_set(given, '{stays}', (
        SELECT coalesce(jsonb_agg(CASE stay->>'residence' WHEN residence::text THEN stay - 'address' ELSE stay END ORDER BY place), '[]')
        FROM jsonb_array_elements(given->'stays') WITH ORDINALITY AS stays (stay, place)));
