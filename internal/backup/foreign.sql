-- What a database holds beside the register, whose objects are named in $1, and how pg_dump leaves it out.
-- It has no option for a single function or type, so those are left out by the restore.
WITH home AS (
    SELECT relnamespace AS oid FROM pg_class WHERE oid = 'goose_db_version'::regclass
), needed AS (
    SELECT oid FROM home UNION SELECT extnamespace FROM pg_extension WHERE extname = 'pg_trgm'
), objects AS (
    SELECT classid, objid, refobjid AS namespace, type, identity,
           split_part(identity, '(', 1) IN (SELECT home.oid::regnamespace || '.' || quote_ident(name) FROM home, unnest($1::text[]) AS name) AS own
    FROM pg_depend d, pg_identify_object(classid, objid, 0)
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid IN (SELECT oid FROM needed)
      AND classid NOT IN ('pg_extension'::regclass, 'pg_default_acl'::regclass, 'pg_publication_namespace'::regclass)
      AND NOT EXISTS (SELECT FROM pg_depend e WHERE (e.classid, e.objid, e.deptype) = (d.classid, d.objid, 'e'))
)
SELECT 'schema ' || oid::regnamespace, '--exclude-schema=' || oid::regnamespace
FROM pg_namespace
WHERE nspname !~ '^(pg_|information_schema$)' AND oid NOT IN (SELECT oid FROM needed)
  AND (nspname <> 'public' OR EXISTS (SELECT FROM pg_depend WHERE (refclassid, refobjid) = ('pg_namespace'::regclass, pg_namespace.oid)))
UNION ALL
SELECT type || ' ' || identity, CASE classid WHEN 'pg_class'::regclass THEN '--exclude-table=' || identity ELSE '' END
FROM objects o
WHERE NOT own AND NOT EXISTS ( -- nor the sequence behind a column of the register
    SELECT FROM pg_depend d JOIN objects t ON (t.classid, t.objid) = (d.refclassid, d.refobjid)
    WHERE (d.classid, d.objid) = (o.classid, o.objid) AND o.type = 'sequence' AND d.deptype IN ('a', 'i') AND t.own
)
ORDER BY 1
