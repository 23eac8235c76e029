SET LOCAL client_min_messages = error;

DO $$
BEGIN
    -- The backup cannot know which sign-ins have ended since, and which one-time links were used.
    IF to_regclass('tokens') IS NOT NULL THEN
        DELETE FROM tokens WHERE kind IN ('session', 'challenge', 'link', 'setup');
    END IF;
END $$;

-- A backup holds no statistics, and the first pages would be slow without.
ANALYZE;
