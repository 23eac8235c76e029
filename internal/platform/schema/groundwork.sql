-- Makes sure that this role can create the register's objects, or names the remedy.
DO $$
DECLARE
    me CONSTANT text := quote_ident(current_user);
    path CONSTANT text := current_setting('search_path');
    trigrams regnamespace;
BEGIN
    IF current_schema() IS NULL THEN
        RAISE 'the role % can use no schema of its search path (%): have an administrator run CREATE SCHEMA % AUTHORIZATION % in this database',
            me, path, replace(split_part(path, ',', 1), '"$user"', me), me;
    ELSIF NOT has_schema_privilege(current_schema(), 'CREATE') THEN
        RAISE 'the role % may not create tables: have an administrator run GRANT CREATE ON SCHEMA % TO % in this database',
            me, quote_ident(current_schema()), me;
    END IF;

    BEGIN
        CREATE EXTENSION IF NOT EXISTS pg_trgm;
    EXCEPTION WHEN OTHERS THEN
        RAISE 'the extension pg_trgm cannot be installed (%): have an administrator run CREATE EXTENSION pg_trgm in this database. On Azure, first add it to the server parameter azure.extensions',
            SQLERRM;
    END;

    SELECT extnamespace INTO trigrams FROM pg_extension WHERE extname = 'pg_trgm';
    IF NOT has_schema_privilege(trigrams, 'USAGE') THEN
        RAISE 'the role % may not use the schema that holds pg_trgm: have an administrator run GRANT USAGE ON SCHEMA % TO % in this database',
            me, trigrams, me;
    END IF;
END $$;
