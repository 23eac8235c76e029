-- pg_restore has changed the session's settings, which a pooler would hand on.
RESET ALL;
SET LOCAL client_min_messages = error;

DO $$
BEGIN
    IF to_regclass('events') IS NULL THEN
        RAISE 'the backup keeps the register in a schema that is not in this role''s search path';
    END IF;
    -- The backup cannot know which sign-ins have ended since, and which one-time links were used.
    IF to_regclass('tokens') IS NOT NULL THEN
        DELETE FROM tokens WHERE kind IN ('session', 'link', 'setup');
    END IF;
END $$;

-- A backup holds no statistics, and the first pages would be slow without.
ANALYZE;
