-- One row for each reminder that was asked for. The key is what makes a repeated event send nothing.
CREATE TABLE delivery (
    stage_id        bigint NOT NULL,
    openid          text COLLATE "C" NOT NULL,
    state           text NOT NULL DEFAULT 'QUEUED',
    reason          text,
    changed_at      timestamptz NOT NULL,
    attempts        int NOT NULL DEFAULT 0,
    -- Null once the state is final. While an attempt is in flight, when its sender is taken for dead.
    next_attempt_at timestamptz,
    -- The in-flight mark, committed before the call starts.
    attempt_at      timestamptz,
    -- The start of the first attempt that may have been delivered without our knowing.
    doubt_since     timestamptz,
    channel         text,
    message_id      text COLLATE "C",
    to_announce     boolean NOT NULL DEFAULT false,
    history         jsonb NOT NULL DEFAULT '[]',
    PRIMARY KEY (stage_id, openid)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 200000);
CREATE INDEX delivery_waiting ON delivery (stage_id, (attempts = 0), next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX delivery_to_announce ON delivery (changed_at) WHERE to_announce;
CREATE INDEX delivery_message ON delivery (message_id) WHERE message_id IS NOT NULL;

-- Sending is paused for one sale or, with an empty scope, for the whole channel.
CREATE TABLE pause (
    scope    text COLLATE "C" PRIMARY KEY,
    reason   text NOT NULL,
    detail   text,
    since    timestamptz NOT NULL,
    probes   int NOT NULL DEFAULT 0,
    probe_at timestamptz NOT NULL
);

-- Each notifier counts in a row of its own, so that a frozen one holds up no other.
CREATE TABLE usage (
    day      date NOT NULL,
    notifier uuid NOT NULL,
    calls    bigint NOT NULL,
    PRIMARY KEY (day, notifier)
);

-- Delivery reports that have not met their delivery yet: one can come before the reply to its send.
CREATE TABLE report (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    message_id  text COLLATE "C" NOT NULL,
    openid      text COLLATE "C" NOT NULL,
    failure     text,
    received_at timestamptz NOT NULL,
    match_at    timestamptz NOT NULL
);
CREATE INDEX report_next ON report (match_at);

CREATE TABLE follower (
    openid     text COLLATE "C" PRIMARY KEY,
    following  boolean NOT NULL,
    changed_at timestamptz NOT NULL
);
