-- The newest value of the round.stats topic.
CREATE TABLE stats (
    round_id text COLLATE "C" PRIMARY KEY,
    final    boolean  NOT NULL,
    -- Requests, wins, asOf and packets. It only grows, so a replayed value is known for an old one.
    version  bigint[] NOT NULL,
    stats    jsonb    NOT NULL
);

-- The round.timeline topic: one row for each second that had traffic.
CREATE TABLE timeline (
    round_id text COLLATE "C" NOT NULL,
    time     timestamptz NOT NULL,
    requests bigint      NOT NULL,
    won      bigint      NOT NULL,
    cash_won bigint      NOT NULL,
    PRIMARY KEY (round_id, time)
);

-- Payout ids are a hash of this and the packet, so that two installations can share a wallet.
CREATE TABLE installation (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    salt     uuid    NOT NULL DEFAULT gen_random_uuid()
);
INSERT INTO installation DEFAULT VALUES;

-- The packet numbers of each round that have no payout yet. Wins commit out of order, so one cursor would skip some.
CREATE TABLE sweeps (
    round_id text COLLATE "C" PRIMARY KEY,
    unseen   int4multirange NOT NULL DEFAULT '{[1,2147483647)}',
    finished boolean        NOT NULL DEFAULT false
);

CREATE TABLE payouts (
    payout_id  text COLLATE "C" PRIMARY KEY,
    round_id   text COLLATE "C" NOT NULL,
    packet     integer     NOT NULL,
    user_id    text COLLATE "C" NOT NULL,
    prize_id   text COLLATE "C" NOT NULL,
    kind       text        NOT NULL,
    amount     bigint      NOT NULL,
    sku        text,
    won_at     timestamptz NOT NULL,
    state      text        NOT NULL CHECK (state IN ('OWED', 'PENDING', 'PAID', 'REJECTED')),
    reason     text,
    attempts   integer     NOT NULL DEFAULT 0,
    -- When to call the wallet next. During a call, when to give that call up.
    due_at     timestamptz CHECK ((due_at IS NOT NULL) = (state IN ('OWED', 'PENDING'))),
    changed_at timestamptz NOT NULL,
    CONSTRAINT payouts_packet_once UNIQUE (round_id, packet)
);
CREATE INDEX payouts_due ON payouts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX payouts_rejected ON payouts (round_id, packet) WHERE state = 'REJECTED';
CREATE INDEX payouts_of_user ON payouts (user_id);

-- The outbox of the payout.status topic.
CREATE TABLE payout_changes (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    payout_id  text COLLATE "C" NOT NULL,
    state      text        NOT NULL,
    reason     text,
    changed_at timestamptz NOT NULL
);

CREATE TABLE payout_retries (
    payout_id  text COLLATE "C" NOT NULL,
    actor      text        NOT NULL,
    retried_at timestamptz NOT NULL
);

-- When a paying process last found the wallet in each state, so that any process can tell.
CREATE TABLE wallet_reports (
    state       text PRIMARY KEY,
    reason      text,
    reported_at timestamptz NOT NULL
);
