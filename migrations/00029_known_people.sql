-- +goose Up
SELECT begin_migration();

-- The report known-addresses starts over in two tables, and its stamp says how far it has got.
UPDATE checkpoints SET position = 0, ran_at = now(), failure = NULL WHERE name = 'known-addresses';
DROP TABLE known_addresses;

-- In both, a row was known from known_from until just before known_until, which is null while it stands.
-- For one day and one instant, each person has at most one row in each.

-- The list of employees as it was known at any instant. A move writes nothing here.
CREATE TABLE known_people (
    person_id     uuid NOT NULL,
    known_from    timestamptz NOT NULL,
    known_until   timestamptz,
    first_day     date NOT NULL,
    last_day      date NOT NULL,
    hired_on      date,
    left_on       date,
    rehired_on    date,
    has_left      boolean NOT NULL,
    number        text COLLATE dictionary NOT NULL,
    given_name    text COLLATE dictionary NOT NULL,
    family_name   text COLLATE dictionary NOT NULL,
    sort_name     text COLLATE dictionary NOT NULL,
    email         text NOT NULL,
    department    text COLLATE dictionary NOT NULL,
    payroll_group text COLLATE dictionary NOT NULL,
    search        text NOT NULL,
    salutation    text,
    title         text,
    born_on       text COLLATE "C",
    private_email text,
    phone         text,
    entity        text COLLATE dictionary,
    site          text COLLATE dictionary,
    cost_centre   text COLLATE dictionary,
    custom        jsonb,
    hired_days    date[], -- the first and last days of all employments, for someone who has had several
    left_days     date[],
    PRIMARY KEY (person_id, known_from, first_day)
);
CREATE INDEX ON known_people (sort_name, given_name, person_id);
CREATE INDEX ON known_people (number, person_id);
CREATE INDEX ON known_people (department, sort_name, given_name, person_id);
CREATE INDEX ON known_people (known_from); -- for an instant at which few were known

-- The list of residences as it was known at any instant. A move adds one row, and notes the end in the row
-- before it. With room left in its page, that touches no index.
CREATE TABLE known_addresses (
    person_id    uuid NOT NULL,
    residence_id uuid NOT NULL,
    known_from   timestamptz NOT NULL,
    known_until  timestamptz,
    open_until   timestamptz, -- before this instant, the row was known without its last_day and its until
    first_day    date NOT NULL,
    last_day     date NOT NULL,
    since        date,
    until        date,
    street       text COLLATE dictionary NOT NULL,
    extra        text NOT NULL,
    postal_code  text COLLATE "C" NOT NULL,
    city         text COLLATE dictionary NOT NULL,
    region       text NOT NULL,
    country      text COLLATE "C" NOT NULL,
    search       text NOT NULL,
    PRIMARY KEY (person_id, known_from, first_day)
) WITH (fillfactor = 90);
CREATE INDEX ON known_addresses (country);

-- The words of the rows that stand are in the indexes of employees and residences.
CREATE INDEX ON known_people USING gin (search gin_trgm_ops) WHERE known_until IS NOT NULL;
CREATE INDEX ON known_addresses USING gin (search gin_trgm_ops) WHERE known_until IS NOT NULL;

-- The index for an address's neighbours begins with the country too. Last, since it blocks readers until the commit.
DROP INDEX residences_country_idx;
