-- +goose Up
SELECT begin_migration();

-- The secret of an account's time-based codes. Like a password's hash it stays out of the log, so no rebuild restores it.
-- Recovery codes are rows of tokens.
CREATE TABLE second_factors (
    account_id  uuid PRIMARY KEY,
    secret      text NOT NULL,
    last_step   bigint NOT NULL, -- the codes up to this half minute are used up
    last_answer bytea            -- a hash of the latest code and of the sign-in that it finished, which tells a second tap
);

ALTER TABLE accounts ADD COLUMN second_factor boolean NOT NULL DEFAULT false;

-- Of a session: whether single sign-on began it, and when its user last gave the password again.
ALTER TABLE tokens ADD COLUMN by_provider boolean NOT NULL DEFAULT false, ADD COLUMN confirmed_at timestamptz;
UPDATE tokens t SET by_provider = true FROM accounts a
WHERE a.account_id = t.account_id AND t.kind = 'session' AND a.single_sign_on AND NOT a.has_password;

-- Finds the stray accounts that an erasure takes along.
CREATE INDEX accounts_joined ON events ((data->>'into')) WHERE type = 'AccountJoined';
