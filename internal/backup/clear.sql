-- Refuses a database that holds data, and drops what a mere set-up has made.
-- domicile.objects lists that, as of the schema version in domicile.version.
DO $$
DECLARE
    objects CONSTANT jsonb := current_setting('domicile.objects');
    version integer := 0;
    candidate regclass;
    filled boolean;
    object jsonb;
BEGIN
    IF to_regclass('goose_db_version') IS NOT NULL THEN
        SELECT max(version_id) INTO version FROM goose_db_version;
    END IF;
    IF version > 0 AND to_regproc('take_append_lock') IS NULL THEN
        RAISE 'holds data'; -- another program's
    ELSIF version <> current_setting('domicile.version')::integer THEN
        RAISE 'the database was set up or restored meanwhile: try again';
    END IF;

    -- All that a register knows comes from its log, so its other tables do not count.
    FOR candidate IN
        SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)'
          AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
          AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = ('pg_class'::regclass, c.oid, 'e'))
          AND (relname = 'events' OR NOT (pg_table_is_visible(c.oid) AND objects @> jsonb_build_array(jsonb_build_object('name', relname))))
    LOOP
        EXECUTE format('SELECT EXISTS (SELECT FROM %s)', candidate) INTO filled;
        IF filled THEN
            RAISE 'holds data';
        END IF;
    END LOOP;

    -- A running server takes its locks in any order. Giving way, before PostgreSQL
    -- would look for a deadlock, frees all that this block holds.
    SET LOCAL lock_timeout = '200ms';
    FOR attempt IN 1..100 LOOP
        BEGIN
            IF version > 0 THEN
                LOCK TABLE events;
                IF EXISTS (SELECT FROM events) THEN
                    RAISE 'holds data'; -- saved this very moment
                END IF;
            END IF;
            FOR object IN SELECT jsonb_array_elements(objects) LOOP
                EXECUTE format('DROP %s IF EXISTS %I CASCADE', object->>'kind', object->>'name');
            END LOOP;
            RETURN;
        EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
            PERFORM pg_sleep(0.05);
        END;
    END LOOP;
    RAISE 'the database stays busy: stop what uses it, and try again';
END $$;
