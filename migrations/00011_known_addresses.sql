-- +goose Up
SELECT begin_migration();

-- A report: the address list as it was known at any instant. A row was known
-- from known_from until just before known_until. For one day and one instant,
-- each person has at most one row.
CREATE TABLE known_addresses (
    person_id     uuid NOT NULL,
    residence_id  uuid NOT NULL,
    known_from    timestamptz NOT NULL,
    known_until   timestamptz NOT NULL, -- infinity while it stands
    first_day     date NOT NULL,
    last_day      date NOT NULL,
    hired_on      date,
    left_on       date,
    since         date,
    until         date,
    has_left      boolean NOT NULL,
    number        text COLLATE dictionary NOT NULL,
    given_name    text COLLATE dictionary NOT NULL,
    family_name   text COLLATE dictionary NOT NULL,
    sort_name     text COLLATE dictionary NOT NULL,
    email         text NOT NULL,
    department    text COLLATE dictionary NOT NULL,
    payroll_group text COLLATE dictionary NOT NULL,
    street        text COLLATE dictionary NOT NULL,
    extra         text NOT NULL,
    postal_code   text COLLATE "C" NOT NULL,
    city          text COLLATE dictionary NOT NULL,
    region        text NOT NULL,
    country       text COLLATE "C" NOT NULL,
    search        text NOT NULL,
    PRIMARY KEY (person_id, known_from, first_day)
);
-- With both times in it, this index passes over a person's other rows without reading them.
CREATE INDEX ON known_addresses (sort_name, given_name, person_id, known_from, known_until, first_day, last_day);
CREATE INDEX ON known_addresses (number, person_id);
CREATE INDEX ON known_addresses (department, sort_name, given_name, person_id);
CREATE INDEX ON known_addresses (country);
CREATE INDEX ON known_addresses (known_from); -- for an instant at which few were known
CREATE INDEX ON known_addresses USING gin (search gin_trgm_ops);
