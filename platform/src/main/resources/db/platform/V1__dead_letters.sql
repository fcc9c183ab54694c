-- Dead letters that an operator has dealt with. The letters themselves stay in Kafka until retention takes them.
CREATE TABLE closed_dead_letters (
    id        text COLLATE "C" PRIMARY KEY,
    how       text        NOT NULL CHECK (how IN ('REDRIVEN', 'DISCARDED')),
    closed_at timestamptz NOT NULL DEFAULT now()
);
