-- A channel's calls are paused for one scope, such as a sale, or with an empty scope altogether.
CREATE TABLE pauses (
    channel  text        NOT NULL,
    scope    text COLLATE "C" NOT NULL,
    reason   text        NOT NULL,
    detail   text,
    since    timestamptz NOT NULL,
    probes   integer     NOT NULL,
    probe_at timestamptz NOT NULL,
    PRIMARY KEY (channel, scope)
);

-- A rate that all processes share. The last process to ask was granted so many calls.
CREATE TABLE call_rates (
    channel    text PRIMARY KEY,
    used_until timestamptz NOT NULL,
    granted    integer     NOT NULL
);
