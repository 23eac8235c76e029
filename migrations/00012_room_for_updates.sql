-- +goose Up
SELECT begin_migration();

-- A move ends the row of the old residence. With room left in its page, that touches no index.
ALTER TABLE residences SET (fillfactor = 90);
ALTER TABLE headcount SET (fillfactor = 90);
