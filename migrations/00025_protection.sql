-- +goose Up
SELECT begin_migration();

-- A simple list: the streams that may hold an address of someone who is protected. Most registers have none.
CREATE TABLE protections (
    person_id uuid NOT NULL,
    stream_id uuid NOT NULL,
    PRIMARY KEY (person_id, stream_id)
);

-- A simple list: what a scope goes by, for the people whom the list of employees lacks.
CREATE TABLE unlisted_people (
    person_id     uuid NOT NULL,
    first_day     date NOT NULL,
    last_day      date NOT NULL,
    department    text COLLATE dictionary,
    payroll_group text COLLATE dictionary,
    entity        text COLLATE dictionary,
    site          text COLLATE dictionary,
    merged_into   uuid,
    PRIMARY KEY (person_id, first_day)
);
CREATE INDEX ON unlisted_people (merged_into) WHERE merged_into IS NOT NULL;
