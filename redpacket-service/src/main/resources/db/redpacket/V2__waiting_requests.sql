-- Requests that are set aside until their round has a pool: one row for a round's share of a batch.
CREATE TABLE waiting_requests (
    round_id       text COLLATE "C" NOT NULL,
    id             bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    size           integer     NOT NULL,
    user_ids       text[]      NOT NULL,
    request_ids    text[]      NOT NULL,
    appended_at_ms bigint[]    NOT NULL,
    set_aside_at   timestamptz NOT NULL,
    -- A worker is answering them. If the row is still here after this time, another may.
    taken_until    timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (round_id, id)
);

-- What a full Redis has done to a round. Not a column of rounds, whose row a large top-up locks for seconds.
CREATE TABLE round_troubles (
    round_id text COLLATE "C" NOT NULL,
    trouble  text NOT NULL,
    PRIMARY KEY (round_id, trouble)
);

-- Workers keep a filter of the blocked users, and read only those whose version is newer than the filter's.
-- The one row stays locked until a block commits, so versions become visible in order.
CREATE TABLE blocklist_version (version bigint NOT NULL);
INSERT INTO blocklist_version VALUES (0);

CREATE FUNCTION raise_blocklist_version() RETURNS trigger LANGUAGE plpgsql AS
'BEGIN UPDATE redpacket.blocklist_version SET version = version + 1; RETURN NULL; END';
CREATE FUNCTION current_blocklist_version() RETURNS bigint LANGUAGE sql AS
'SELECT version FROM redpacket.blocklist_version';

CREATE TRIGGER raise_version BEFORE INSERT ON blocked_users EXECUTE FUNCTION raise_blocklist_version();
ALTER TABLE blocked_users ADD COLUMN version bigint NOT NULL DEFAULT 0;
ALTER TABLE blocked_users ALTER COLUMN version SET DEFAULT current_blocklist_version();
CREATE INDEX blocked_users_by_version ON blocked_users (version, user_id);
