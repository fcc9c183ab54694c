-- A reminder has no row of its own until a notifier answers for it. Before that, its state follows from its stage and
-- its subscription, so moving a sale of two million subscribers writes five rows at most.

CREATE TABLE sale (
    id               text COLLATE "C" PRIMARY KEY,
    title            text NOT NULL,
    starts_at        timestamptz NOT NULL,
    url              text,
    page             text,
    remind_before_ms bigint[] NOT NULL,
    version          int NOT NULL,
    cancelled_at     timestamptz
);

CREATE TABLE stage (
    id             bigint PRIMARY KEY,
    sale_id        text COLLATE "C" NOT NULL REFERENCES sale,
    version        int NOT NULL,
    number         int NOT NULL,
    due_at         timestamptz NOT NULL,
    expires_at     timestamptz NOT NULL,
    -- It is for those who subscribed before join_by, and for nobody if it was scheduled later than that.
    join_by        timestamptz NOT NULL,
    armed          boolean NOT NULL,
    -- The producer walks the subscribers in passes, by openid. The broker has acknowledged all up to queued_through.
    queued_through text COLLATE "C" NOT NULL DEFAULT '',
    next_pass_at   timestamptz,
    pass_cursor    text COLLATE "C",
    pass_emitted   bigint NOT NULL DEFAULT 0,
    UNIQUE (sale_id, version, number)
);
CREATE INDEX stage_next_pass ON stage (next_pass_at) WHERE next_pass_at IS NOT NULL;

-- No foreign keys on the large tables: sales and stages are never deleted, and a check for each row doubles an import.
CREATE TABLE subscription (
    sale_id       text COLLATE "C" NOT NULL,
    openid        text COLLATE "C" NOT NULL,
    subscribed_at timestamptz NOT NULL,
    PRIMARY KEY (sale_id, openid)
);

-- A sale's number of subscribers, split over a few rows so that subscribers do not queue for one.
CREATE TABLE audience (
    sale_id     text COLLATE "C" NOT NULL REFERENCES sale,
    slot        int NOT NULL,
    subscribers bigint NOT NULL,
    PRIMARY KEY (sale_id, slot)
);

-- Reminders to emit at once: their users subscribed when the last stage was already due.
CREATE TABLE latecomer (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    stage_id bigint NOT NULL,
    openid   text COLLATE "C" NOT NULL
);

CREATE TABLE outcome (
    stage_id    bigint NOT NULL,
    openid      text COLLATE "C" NOT NULL,
    state       text NOT NULL,
    reason      text,
    occurred_at timestamptz NOT NULL,
    PRIMARY KEY (stage_id, openid)
);

-- Published. A reminder is wanted while its stage is armed and not withdrawn, and its user subscribed before join_by.
CREATE VIEW stage_view AS
SELECT stage.id, stage.sale_id, stage.number, stage.due_at, stage.expires_at, stage.join_by, stage.armed,
       CASE WHEN stage.version <> sale.version THEN 'SALE_MOVED'
            WHEN sale.cancelled_at < stage.expires_at THEN 'SALE_CANCELLED' END AS withdrawn,
       sale.title, sale.starts_at, sale.url, sale.page
FROM stage JOIN sale ON sale.id = stage.sale_id;

CREATE VIEW subscription_view AS
SELECT sale_id, openid, subscribed_at FROM subscription;

CREATE VIEW sale_view AS
SELECT id AS sale_id, title, starts_at, url, page, cancelled_at FROM sale;
