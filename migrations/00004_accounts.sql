-- +goose Up
SELECT begin_migration();

-- A cache: losing any row changes only speed.
CREATE TABLE snapshots (
    stream_id uuid PRIMARY KEY,
    version   integer NOT NULL,
    position  bigint NOT NULL,
    format    integer NOT NULL,
    checksum  bigint NOT NULL,
    state     bytea NOT NULL
);

-- Two more simple lists.

CREATE TABLE accounts (
    account_id     uuid PRIMARY KEY,
    name           text COLLATE dictionary NOT NULL,
    full_name      text COLLATE dictionary NOT NULL,
    kind           text NOT NULL,
    role           text NOT NULL,
    person_id      uuid,
    disabled       boolean NOT NULL,
    has_password   boolean NOT NULL,
    single_sign_on boolean NOT NULL,
    last_sign_in   timestamptz,
    locked_until   timestamptz,
    search         text NOT NULL
);
CREATE INDEX ON accounts (name, account_id);
CREATE INDEX ON accounts (person_id);

CREATE TABLE requests (
    request_id   uuid PRIMARY KEY,
    person_id    uuid NOT NULL,
    status       text NOT NULL,
    submitted_at timestamptz NOT NULL
);
CREATE INDEX ON requests (status, submitted_at, request_id);
CREATE INDEX ON requests (person_id);

-- Secrets stay out of the log, so no rebuild restores these three.

CREATE TABLE passwords (
    account_id uuid PRIMARY KEY,
    hash       text NOT NULL
);

-- Sign-ins, API tokens, one-time links and known browsers, each by the SHA-256 of its secret.
CREATE TABLE tokens (
    token_id   uuid PRIMARY KEY,
    hash       bytea NOT NULL UNIQUE,
    kind       text NOT NULL,
    account_id uuid, -- NULL for the link that makes the first admin
    role       text, -- of an API token
    created_at timestamptz NOT NULL DEFAULT now(),
    used_at    timestamptz,
    expires_at timestamptz
);
CREATE INDEX ON tokens (account_id);
CREATE INDEX ON tokens (expires_at);

-- Attempts to sign in, by a hash of the name, whether or not anyone has it.
CREATE TABLE throttles (
    key      bytea PRIMARY KEY,
    failures integer NOT NULL,
    next_try timestamptz NOT NULL
);
CREATE INDEX ON throttles (next_try);
