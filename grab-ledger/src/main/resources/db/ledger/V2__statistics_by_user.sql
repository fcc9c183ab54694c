-- The Kafka Streams application that counts the results.
CREATE TABLE stats_layout (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    name       text    NOT NULL,
    tasks      integer NOT NULL,
    -- Earlier applications whose counts are still to be carried over to this one.
    uncarried  text[]  NOT NULL,
    -- When a process last found that Streams keeps failing, and why.
    failing_at timestamptz,
    failure    text
);

-- The rounds that the counting tasks were told to forget.
CREATE TABLE forgotten (
    round_id text COLLATE "C" PRIMARY KEY
);
INSERT INTO forgotten SELECT round_id FROM stats WHERE final;

-- The offsets of the results topic that results_of_round covers.
CREATE TABLE results_read (
    partition integer PRIMARY KEY,
    offsets   int8multirange NOT NULL DEFAULT '{}'
);

CREATE TABLE results_of_round (
    round_id  text COLLATE "C" NOT NULL,
    partition integer   NOT NULL,
    -- From the offset of the first WON to that of the last.
    wins      int8range NOT NULL,
    limited   bigint    NOT NULL,
    PRIMARY KEY (round_id, partition)
);
