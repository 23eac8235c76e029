-- +goose Up
SELECT begin_migration();

-- Search finds postal addresses too. The rebuild that the list's new version starts fills this in.
ALTER TABLE postal_addresses ADD COLUMN search text NOT NULL DEFAULT '';
CREATE INDEX ON postal_addresses USING gin (search gin_trgm_ops);

-- For the filter. Only a move to an address with a region pays for it.
CREATE INDEX residences_by_region ON residences (lower(region COLLATE dictionary)) WHERE region <> '';

-- Who last changed the date order, and when. The account is null for the command line.
ALTER TABLE office ADD COLUMN date_order_changed_at timestamptz, ADD COLUMN date_order_changed_by uuid;
