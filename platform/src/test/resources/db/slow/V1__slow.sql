-- Longer than the 8 seconds for which a transaction may idle.
SELECT pg_sleep(9);
CREATE TABLE migrated AS SELECT 1 AS times;
