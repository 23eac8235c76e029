-- +goose Up
SELECT begin_migration();

-- Leads to those whom a planned transfer brings into a scope. A move writes nothing to employees.
CREATE INDEX employees_by_first_day ON employees (first_day) WHERE first_day > '0001-01-01';
