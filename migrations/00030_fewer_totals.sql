-- +goose Up
SELECT begin_migration();

-- A row counts in one total. The totals are added up from the rows, so each report stays at its checkpoint.
DROP TABLE moves_totals, headcount_totals, relocations_totals, data_quality_totals;
DROP DOMAIN grain;

-- A total that changes often has room in its page, where an update touches no index.
CREATE TABLE moves_totals (
    month   date NOT NULL, -- its first day
    kind    text COLLATE "C" NOT NULL,
    country text COLLATE "C" NOT NULL,
    total   integer NOT NULL
) WITH (fillfactor = 80);
INSERT INTO moves_totals SELECT date_trunc('month', day::timestamp), kind, country, sum(times) FROM moves GROUP BY 1, 2, 3 HAVING sum(times) <> 0;
ALTER TABLE moves_totals ADD PRIMARY KEY (month, kind, country);

-- The next two count the rows that have no end. An index finds the rows by which a day differs from that.
CREATE TABLE headcount_totals (
    country text COLLATE "C" NOT NULL,
    city    text COLLATE "C" NOT NULL,
    total   integer NOT NULL
) WITH (fillfactor = 50);
INSERT INTO headcount_totals SELECT country, city, count(*) FROM headcount WHERE last_day = '9999-12-31' GROUP BY 1, 2;
ALTER TABLE headcount_totals ADD PRIMARY KEY (country, city);
CREATE INDEX ON headcount (last_day, first_day);
ALTER TABLE headcount RESET (fillfactor); -- ending a row changes that index, whatever room there is

CREATE TABLE data_quality_totals (
    kind     text COLLATE "C" NOT NULL,
    country  text COLLATE "C" NOT NULL,
    area     text COLLATE "C" NOT NULL,
    city_key text COLLATE "C" NOT NULL,
    city     text COLLATE "C" NOT NULL,
    total    integer NOT NULL
) WITH (fillfactor = 80);
INSERT INTO data_quality_totals SELECT kind, country, area, city_key, city, count(*) FROM data_quality WHERE last_day = '9999-12-31' GROUP BY 1, 2, 3, 4, 5;
ALTER TABLE data_quality_totals ADD PRIMARY KEY (kind, country, area, city_key, city);
CREATE INDEX ON data_quality_totals (kind) WHERE kind <> 'place';
CREATE INDEX ON data_quality (last_day, first_day);

-- These are of all time. A period is read from the rows, which are hardly more than its routes.
CREATE TABLE relocations_totals (
    from_country text COLLATE "C" NOT NULL,
    from_city    text COLLATE "C" NOT NULL,
    to_country   text COLLATE "C" NOT NULL,
    to_city      text COLLATE "C" NOT NULL,
    total        integer NOT NULL
);
INSERT INTO relocations_totals SELECT from_country, from_city, to_country, to_city, count(*) FROM relocations GROUP BY 1, 2, 3, 4;
ALTER TABLE relocations_totals ADD PRIMARY KEY (from_country, from_city, to_country, to_city);
CREATE INDEX ON relocations_totals ((-total)); -- most frequent first; a page sorts the routes that tie
CREATE INDEX ON relocations (day);
