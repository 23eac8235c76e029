-- +goose Up
SELECT begin_migration();

-- How the office reads 01/02/2027. While it is empty, such a date is refused.
ALTER TABLE office ADD COLUMN date_order text NOT NULL DEFAULT '' CHECK (date_order IN ('', 'dmy', 'mdy'));
