-- +goose Up
SELECT begin_migration();

CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- As a dictionary sorts: Ä beside A, O'Neill as Oneill, and 2 before 10.
CREATE COLLATION dictionary (provider = icu, locale = 'und-u-ka-shifted-kn-true');

-- In every list and report a row holds from first_day to last_day, both
-- included. An open end is 0001-01-01 or 9999-12-31.

-- On any day, each registered person has exactly one row.
CREATE TABLE employees (
    person_id     uuid NOT NULL,
    first_day     date NOT NULL,
    last_day      date NOT NULL,
    number        text COLLATE dictionary NOT NULL,
    given_name    text COLLATE dictionary NOT NULL,
    family_name   text COLLATE dictionary NOT NULL,
    sort_name     text COLLATE dictionary NOT NULL,
    email         text NOT NULL,
    department    text COLLATE dictionary NOT NULL,
    payroll_group text COLLATE dictionary NOT NULL,
    hired_on      date,
    left_on       date,
    has_left      boolean NOT NULL,
    search        text NOT NULL,
    PRIMARY KEY (person_id, first_day)
);
CREATE INDEX ON employees (sort_name, given_name, person_id);
CREATE INDEX ON employees (number, person_id);
CREATE INDEX ON employees (department, sort_name, given_name, person_id);
CREATE INDEX ON employees (payroll_group);
CREATE INDEX ON employees (lower(email)) WHERE email <> '';
CREATE INDEX ON employees USING gin (search gin_trgm_ops);

-- On any day, each person has at most one row. A renamed residence has one per wording.
CREATE TABLE residences (
    person_id    uuid NOT NULL,
    first_day    date NOT NULL,
    last_day     date NOT NULL,
    residence_id uuid NOT NULL,
    since        date, -- the residence's own first and last day, where known
    until        date,
    is_move      boolean NOT NULL, -- this row begins with a move
    street       text COLLATE dictionary NOT NULL,
    extra        text NOT NULL,
    postal_code  text COLLATE "C" NOT NULL,
    city         text COLLATE dictionary NOT NULL,
    region       text NOT NULL,
    country      text COLLATE "C" NOT NULL,
    search       text NOT NULL,
    PRIMARY KEY (person_id, first_day)
);
CREATE INDEX ON residences (country);
CREATE INDEX ON residences (first_day, person_id) WHERE is_move;
CREATE INDEX ON residences USING gin (search gin_trgm_ops);
