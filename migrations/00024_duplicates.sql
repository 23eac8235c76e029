-- +goose Up
SELECT begin_migration();

-- The duplicates report. A person's row holds what they are compared by, and the keys that lead to them.
CREATE TABLE duplicate_profiles (
    person_id uuid PRIMARY KEY,
    profile   jsonb NOT NULL,
    keys      bigint[] NOT NULL
) WITH (fillfactor = 90);

-- The same keys the other way round. Unlike an index on the array, this lets a search stop after a key's first holders.
CREATE TABLE duplicate_keys (
    key       bigint NOT NULL,
    person_id uuid NOT NULL,
    PRIMARY KEY (key, person_id)
);

-- It follows from the profiles, and is written in the same transaction.
CREATE TABLE duplicate_pairs (
    person_a uuid NOT NULL,
    person_b uuid NOT NULL CHECK (person_a < person_b),
    score    integer NOT NULL,
    reasons  text[] NOT NULL,
    PRIMARY KEY (person_a, person_b)
);
CREATE INDEX ON duplicate_pairs (person_b);
CREATE INDEX ON duplicate_pairs (score, person_a, person_b);
