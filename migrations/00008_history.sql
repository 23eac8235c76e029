-- +goose Up
SELECT begin_migration();

-- For the list of changes. Its other filters need none: a person and a batch
-- have theirs, and a time is turned into a position.
CREATE INDEX ON events (type, position) WHERE stream_kind = 'person';
CREATE INDEX ON events (coalesce(actor_id, '00000000-0000-0000-0000-000000000000'), position) WHERE stream_kind = 'person';
