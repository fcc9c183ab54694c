-- Each copy of a pool in Redis has an epoch of its own, never used again.
CREATE SEQUENCE pool_epochs;

CREATE TABLE rounds (
    id           text COLLATE "C" PRIMARY KEY,
    -- The round as the API and the rounds topic give it. The columns below it are copies to search by.
    round        jsonb       NOT NULL,
    state        text        NOT NULL,
    starts_at    timestamptz NOT NULL,
    closes_at    timestamptz NOT NULL,
    max_wins     integer     NOT NULL,
    -- Outlasts the state PAUSED, so that closing a paused round lets no backlog in.
    paused       boolean     NOT NULL,
    -- Names one drawing of packets. A round that is defined anew before it opens gets another.
    draw_id      uuid        NOT NULL UNIQUE,
    chance_key   bytea       NOT NULL,
    epoch        bigint      NOT NULL DEFAULT nextval('pool_epochs'),
    -- Whether Redis was given a whole pool under that epoch. And whether a finished round's keys are gone.
    pool_ready   boolean     NOT NULL DEFAULT false,
    pool_dropped boolean     NOT NULL DEFAULT false
);
CREATE INDEX rounds_unfinished ON rounds (starts_at) WHERE NOT pool_dropped;

-- Every revision of every round: its history, and the outbox of the rounds topic.
CREATE TABLE round_changes (
    round_id   text COLLATE "C" NOT NULL REFERENCES rounds,
    revision   bigint      NOT NULL,
    action     text        NOT NULL,
    actor      text        NOT NULL,
    changed_at timestamptz NOT NULL,
    round      jsonb       NOT NULL,
    published  boolean     NOT NULL DEFAULT false,
    PRIMARY KEY (round_id, revision)
);
CREATE INDEX round_changes_unpublished ON round_changes (round_id, revision) WHERE NOT published;

CREATE TABLE prizes (
    draw_id  uuid     NOT NULL,
    position smallint NOT NULL,
    prize_id text COLLATE "C" NOT NULL,
    kind     text     NOT NULL,
    sku      text,
    PRIMARY KEY (draw_id, position)
);

-- Shuffled packets, some thousands to a row, never changed. Element i is packet first_number + i - 1.
CREATE TABLE packet_blocks (
    draw_id         uuid       NOT NULL,
    first_number    integer    NOT NULL,
    prize_positions smallint[] NOT NULL,
    amounts         bigint[]   NOT NULL,
    PRIMARY KEY (draw_id, first_number)
);

-- The ledger. Its three unique keys and its check keep the first promise, whatever Redis says.
CREATE TABLE wins (
    round_id   text COLLATE "C" NOT NULL,
    packet     integer     NOT NULL,
    user_id    text COLLATE "C" NOT NULL,
    request_id text COLLATE "C" NOT NULL,
    nth        integer     NOT NULL,
    max_wins   integer     NOT NULL,
    prize_id   text COLLATE "C" NOT NULL,
    kind       text        NOT NULL,
    amount     bigint      NOT NULL,
    sku        text,
    won_at     timestamptz NOT NULL,
    CONSTRAINT wins_packet_once PRIMARY KEY (round_id, packet),
    CONSTRAINT wins_nth_once UNIQUE (round_id, user_id, nth),
    CONSTRAINT wins_within_cap CHECK (nth BETWEEN 1 AND max_wins)
);
-- One expression, not three columns: no other index can serve a look-up on it, so stale statistics
-- cannot lead the planner to walk a whole round for each request. No id holds character 31.
CREATE UNIQUE INDEX wins_request_once ON wins ((round_id || chr(31) || user_id || chr(31) || request_id));

CREATE TABLE blocked_users (
    user_id    text COLLATE "C" PRIMARY KEY,
    blocked_at timestamptz NOT NULL,
    actor      text        NOT NULL
);

CREATE TABLE blocklist_changes (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id    text COLLATE "C" NOT NULL,
    action     text        NOT NULL,
    actor      text        NOT NULL,
    changed_at timestamptz NOT NULL
);

CREATE INDEX blocklist_changes_of_user ON blocklist_changes (user_id, id);

-- Published: other services read these views and nothing else of this schema.
CREATE VIEW rounds_view AS
SELECT id AS round_id, state, starts_at, closes_at, max_wins, round FROM rounds;

CREATE VIEW wins_view AS
SELECT round_id, packet, user_id, request_id, nth, prize_id, kind, amount, sku, won_at FROM wins;

CREATE VIEW packets_view AS
SELECT r.id AS round_id, (b.first_number + e.i - 1)::integer AS packet, p.prize_id, p.kind, e.amount, p.sku
FROM rounds r
JOIN packet_blocks b USING (draw_id)
CROSS JOIN LATERAL unnest(b.prize_positions, b.amounts) WITH ORDINALITY AS e (position, amount, i)
JOIN prizes p ON p.draw_id = r.draw_id AND p.position = e.position;
