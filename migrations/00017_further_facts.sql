-- +goose Up
SELECT begin_migration();

-- A further fact is null while it is empty, so these columns need no rebuild. Dates are text, as in 1990-03-01.
-- custom has the values of the office's own fields, by key.
ALTER TABLE employees
    ADD COLUMN salutation    text,
    ADD COLUMN title         text,
    ADD COLUMN born_on       text COLLATE "C",
    ADD COLUMN private_email text,
    ADD COLUMN phone         text,
    ADD COLUMN entity        text COLLATE dictionary,
    ADD COLUMN site          text COLLATE dictionary,
    ADD COLUMN cost_centre   text COLLATE dictionary,
    ADD COLUMN custom        jsonb;
ALTER TABLE known_addresses
    ADD COLUMN salutation    text,
    ADD COLUMN title         text,
    ADD COLUMN born_on       text COLLATE "C",
    ADD COLUMN private_email text,
    ADD COLUMN phone         text,
    ADD COLUMN entity        text COLLATE dictionary,
    ADD COLUMN site          text COLLATE dictionary,
    ADD COLUMN cost_centre   text COLLATE dictionary,
    ADD COLUMN custom        jsonb;

-- For the pick-lists and the filters. An office that leaves a fact empty pays nothing for its index.
CREATE INDEX ON employees (entity) WHERE entity > '';
CREATE INDEX ON employees (site) WHERE site > '';
CREATE INDEX ON employees (cost_centre) WHERE cost_centre > '';
