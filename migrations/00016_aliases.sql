-- +goose Up
SELECT begin_migration();

-- A simple list, for search: every name that was ever entered for someone who has had several, or whose
-- registration is retracted. The latter also have a row without a name, for their numbers and e-mail address.
CREATE TABLE aliases (
    person_id uuid NOT NULL,
    name      text COLLATE "C" NOT NULL,
    version   integer NOT NULL, -- of the change that first had the name
    email     text NOT NULL,
    search    text NOT NULL,
    PRIMARY KEY (person_id, name)
);
CREATE INDEX ON aliases USING gin (search gin_trgm_ops);
