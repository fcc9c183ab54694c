-- How often each amount was won, among the packets that are no longer in amounts_unseen.
CREATE TABLE amounts (
    round_id text COLLATE "C" NOT NULL,
    prize_id text COLLATE "C" NOT NULL,
    kind     text   NOT NULL,
    amount   bigint NOT NULL,
    won      bigint NOT NULL,
    PRIMARY KEY (round_id, prize_id, kind, amount)
);

-- Wins commit out of order, so one cursor would skip some.
CREATE TABLE amounts_unseen (
    round_id text COLLATE "C" PRIMARY KEY,
    packets  int4multirange NOT NULL DEFAULT '{[1,2147483647)}'
);

-- A round's payouts in a state are its row here plus its rows in payout_total_changes.
CREATE TABLE payout_totals (
    round_id text COLLATE "C" NOT NULL,
    state    text   NOT NULL,
    count    bigint NOT NULL,
    cash     bigint NOT NULL,
    PRIMARY KEY (round_id, state)
);

-- A statement on payouts only appends here, so no payer waits for another's total.
CREATE TABLE payout_total_changes (LIKE payout_totals);

CREATE FUNCTION note_payout_totals() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        INSERT INTO ledger.payout_total_changes
        SELECT round_id, state, sum(sign), coalesce(sum(sign * amount) FILTER (WHERE kind = 'CASH'), 0)
        FROM (SELECT round_id, state, kind, amount, 1 AS sign FROM after
              UNION ALL
              SELECT round_id, state, kind, amount, -1 FROM before) AS moved
        GROUP BY round_id, state
        HAVING sum(sign) <> 0 OR sum(sign * amount) FILTER (WHERE kind = 'CASH') <> 0;
    ELSE
        INSERT INTO ledger.payout_total_changes
        SELECT round_id, state, sign * count(*), sign * coalesce(sum(amount) FILTER (WHERE kind = 'CASH'), 0)
        FROM changed, (SELECT CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END) AS direction (sign)
        GROUP BY round_id, state, sign;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER totals_on_insert AFTER INSERT ON payouts REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION note_payout_totals();
CREATE TRIGGER totals_on_update AFTER UPDATE ON payouts REFERENCING OLD TABLE AS before NEW TABLE AS after
    FOR EACH STATEMENT EXECUTE FUNCTION note_payout_totals();
CREATE TRIGGER totals_on_delete AFTER DELETE ON payouts REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION note_payout_totals();

-- After the triggers, whose lock keeps writers out until this commits.
INSERT INTO payout_totals
SELECT round_id, state, count(*), coalesce(sum(amount) FILTER (WHERE kind = 'CASH'), 0) FROM payouts GROUP BY 1, 2;
