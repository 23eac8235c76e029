-- +goose Up
SELECT begin_migration();

-- A department's people are counted from the index alone.
CREATE INDEX employees_by_department ON employees (department, sort_name, given_name, person_id) INCLUDE (first_day, last_day, has_left);

-- Last, since it blocks readers until the commit.
DROP INDEX employees_department_sort_name_given_name_person_id_idx;
