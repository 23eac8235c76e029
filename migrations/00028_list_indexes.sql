-- +goose Up
SELECT begin_migration();

-- Leads to those whom a planned transfer brings into a scope. A move writes nothing to employees.
CREATE INDEX employees_by_first_day ON employees (first_day) WHERE first_day > '0001-01-01';

-- For the orders of the address list. Each holds a value once for all who share it, and none has a column that changes
-- when a residence ends, so that update stays within its page.
CREATE INDEX residences_by_city ON residences (city);
CREATE INDEX residences_by_postal_code ON residences (postal_code);
CREATE INDEX residences_by_since ON residences (coalesce(since, '0001-01-01'));
