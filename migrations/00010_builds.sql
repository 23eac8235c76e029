-- +goose Up
SELECT begin_migration();

-- Which version of each list and report the program wants, and where its rebuild stands.
CREATE TABLE builds (
    name      text PRIMARY KEY,
    version   integer NOT NULL,
    wanted_at timestamptz, -- set until a rebuild that began later has ended
    alive_at  timestamptz, -- when the worker that has taken it last said so
    done      integer NOT NULL DEFAULT 0,
    total     integer NOT NULL DEFAULT 0,
    built_at  timestamptz,
    failure   text
);
