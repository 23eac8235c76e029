-- +goose Up
SELECT begin_migration();

-- Between two employments a row has the first day of the next, and has_left is false.
-- The rebuild that a new version of these two projections starts fills it in.
ALTER TABLE employees ADD COLUMN rehired_on date;
ALTER TABLE known_addresses ADD COLUMN rehired_on date;
