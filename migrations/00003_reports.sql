-- +goose Up
SELECT begin_migration();

-- Each report has a table of what every person contributes, and a table of
-- totals. A total counts the year, month or day that begins on its day.
CREATE DOMAIN grain AS text COLLATE "C" CHECK (VALUE IN ('year', 'month', 'day'));

CREATE TABLE moves (
    person_id uuid NOT NULL,
    day       date NOT NULL,
    kind      text COLLATE "C" NOT NULL,
    country   text COLLATE "C" NOT NULL,
    times     integer NOT NULL,
    PRIMARY KEY (person_id, day, kind, country)
);
CREATE TABLE moves_totals (
    grain   grain NOT NULL,
    day     date NOT NULL,
    kind    text COLLATE "C" NOT NULL,
    country text COLLATE "C" NOT NULL,
    total   integer NOT NULL,
    PRIMARY KEY (grain, day, kind, country)
);
CREATE INDEX ON moves_totals (grain) WHERE total = 0;

CREATE TABLE headcount (
    person_id uuid NOT NULL,
    first_day date NOT NULL,
    last_day  date NOT NULL,
    country   text COLLATE "C" NOT NULL, -- empty without an address
    city      text COLLATE "C" NOT NULL,
    PRIMARY KEY (person_id, first_day)
);
CREATE TABLE headcount_totals (
    grain   grain NOT NULL,
    day     date NOT NULL,
    country text COLLATE "C" NOT NULL,
    city    text COLLATE "C" NOT NULL,
    total   integer NOT NULL,
    PRIMARY KEY (grain, day, country, city)
);
CREATE INDEX ON headcount_totals (grain) WHERE total = 0;

CREATE TABLE relocations (
    person_id    uuid NOT NULL,
    day          date NOT NULL,
    from_country text COLLATE "C" NOT NULL,
    from_city    text COLLATE "C" NOT NULL,
    to_country   text COLLATE "C" NOT NULL,
    to_city      text COLLATE "C" NOT NULL,
    PRIMARY KEY (person_id, day)
);
CREATE TABLE relocations_totals (
    grain        grain NOT NULL,
    day          date NOT NULL,
    from_country text COLLATE "C" NOT NULL,
    from_city    text COLLATE "C" NOT NULL,
    to_country   text COLLATE "C" NOT NULL,
    to_city      text COLLATE "C" NOT NULL,
    total        integer NOT NULL,
    PRIMARY KEY (grain, day, from_country, from_city, to_country, to_city)
);
CREATE INDEX ON relocations_totals (grain) WHERE total = 0;

CREATE TABLE data_quality (
    person_id    uuid NOT NULL,
    first_day    date NOT NULL,
    last_day     date NOT NULL,
    kind         text COLLATE "C" NOT NULL,
    wording_id   uuid NOT NULL, -- the nil UUID where no address is at fault
    residence_id uuid NOT NULL,
    country      text COLLATE "C" NOT NULL,
    code         text NOT NULL,
    value        text NOT NULL,
    hint         text NOT NULL,
    PRIMARY KEY (person_id, kind, wording_id, first_day)
);
CREATE INDEX ON data_quality (kind, country);
CREATE TABLE data_quality_totals (
    grain   grain NOT NULL,
    day     date NOT NULL,
    kind    text COLLATE "C" NOT NULL,
    country text COLLATE "C" NOT NULL,
    total   integer NOT NULL,
    PRIMARY KEY (grain, day, kind, country)
);
CREATE INDEX ON data_quality_totals (grain) WHERE total = 0;
