-- A role with nowhere to put the register gets the schema that held it, which domicile.home names.
DO $$
DECLARE
    home CONSTANT text := quote_ident(current_setting('domicile.home'));
BEGIN
    IF has_schema_privilege(current_schema(), 'CREATE') IS NOT TRUE
        AND to_regnamespace(home) IS NULL AND has_database_privilege(current_database(), 'CREATE')
    THEN
        EXECUTE 'CREATE SCHEMA ' || home;
    END IF;
END $$;
