-- +goose Up
SELECT begin_migration();

-- For a new address's neighbours. The expression is a postcode as its area begins it.
CREATE INDEX ON residences (country, translate(postal_code, ' -', ''));

-- The data-quality report starts over, and its stamp says how far it has got.
UPDATE checkpoints SET position = 0, ran_at = now(), failure = NULL WHERE name = 'data-quality';
TRUNCATE data_quality;

-- It gains a row of the kind 'place' for each address. The three columns are empty in all other rows.
ALTER TABLE data_quality
    ADD COLUMN area     text COLLATE "C" NOT NULL,
    ADD COLUMN city_key text COLLATE "C" NOT NULL,
    ADD COLUMN city     text COLLATE "C" NOT NULL;
DROP INDEX data_quality_kind_country_idx;
CREATE INDEX ON data_quality (kind, country) WHERE kind <> 'place';
CREATE INDEX ON data_quality ((country || area || '/' || city));

-- A row now counts on its last day.
DROP TABLE data_quality_totals;
CREATE TABLE data_quality_totals (
    grain    grain NOT NULL,
    day      date NOT NULL,
    kind     text COLLATE "C" NOT NULL,
    country  text COLLATE "C" NOT NULL,
    area     text COLLATE "C" NOT NULL,
    city_key text COLLATE "C" NOT NULL,
    city     text COLLATE "C" NOT NULL,
    total    integer NOT NULL,
    PRIMARY KEY (grain, day, kind, country, area, city_key, city)
);
CREATE INDEX ON data_quality_totals (grain) WHERE total = 0;
CREATE INDEX ON data_quality_totals (grain, day) WHERE kind <> 'place';
