-- +goose Up
SELECT begin_migration();

-- The columns that a user has chosen for a list's page. It is a setting and no fact, so it is not in the log.
CREATE TABLE chosen_columns (
    account_id uuid NOT NULL,
    list       text NOT NULL,
    columns    text[] NOT NULL,
    PRIMARY KEY (account_id, list)
);

-- The first and last days of all employments, for someone who has had several. The past has no rows for a time
-- without an address, so it could not find them otherwise. The rebuild that the projection's new version starts fills them in.
ALTER TABLE known_addresses ADD COLUMN hired_days date[], ADD COLUMN left_days date[];

-- For the filters. A move writes nothing to employees, so no index here slows it,
-- and an office that leaves a fact empty pays nothing for its index.
CREATE INDEX ON employees (hired_on) WHERE hired_on IS NOT NULL;
CREATE INDEX ON employees (left_on) WHERE left_on IS NOT NULL;
CREATE INDEX employees_by_salutation ON employees (lower(salutation COLLATE dictionary)) WHERE salutation IS NOT NULL;
CREATE INDEX employees_by_title ON employees (lower(title COLLATE dictionary)) WHERE title IS NOT NULL;
CREATE INDEX employees_by_born_on ON employees (born_on) WHERE born_on IS NOT NULL;
CREATE INDEX employees_by_private_email ON employees (lower(private_email)) WHERE private_email IS NOT NULL;
CREATE INDEX employees_by_phone ON employees (translate(phone, ' +()/.-', '')) WHERE phone IS NOT NULL;
CREATE INDEX employees_by_custom ON employees USING gin ((lower(custom::text COLLATE dictionary)::jsonb) jsonb_path_ops) WHERE custom IS NOT NULL;

-- As for a department, these have a unit's people in the list's order, and count them without the table.
CREATE INDEX employees_by_payroll_group ON employees (payroll_group, sort_name, given_name, person_id)
    INCLUDE (first_day, last_day, has_left);
CREATE INDEX employees_by_entity ON employees (entity, sort_name, given_name, person_id)
    INCLUDE (first_day, last_day, has_left) WHERE entity > '';
CREATE INDEX employees_by_site ON employees (site, sort_name, given_name, person_id)
    INCLUDE (first_day, last_day, has_left) WHERE site > '';
CREATE INDEX employees_by_cost_centre ON employees (cost_centre, sort_name, given_name, person_id)
    INCLUDE (first_day, last_day, has_left) WHERE cost_centre > '';

-- For the list of corrections. The row of a move is not in it.
CREATE INDEX ON moves (day, person_id) WHERE kind = 'correction';

-- Last, since it blocks readers until the commit.
DROP INDEX employees_payroll_group_idx, employees_entity_idx, employees_site_idx, employees_cost_centre_idx;
