-- This waits for every open transaction, so it would never end if Flyway held its lock in one.
CREATE INDEX CONCURRENTLY ON migrated (times);
