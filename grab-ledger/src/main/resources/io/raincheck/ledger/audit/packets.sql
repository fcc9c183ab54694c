SELECT round_id, format('packet %s is %s %s (%s) in the ledger, and %s', packet, w.amount, w.kind, concat_ws(' ', w.prize_id, w.sku),
    CASE WHEN p.amount IS NULL THEN 'was never drawn'
         ELSE format('was drawn as %s %s (%s)', p.amount, p.kind, concat_ws(' ', p.prize_id, p.sku)) END)
FROM wins w LEFT JOIN packets p USING (round_id, packet)
WHERE (w.prize_id, w.kind, w.amount, w.sku) IS DISTINCT FROM (p.prize_id, p.kind, p.amount, p.sku)
UNION ALL
SELECT round_id, format('prize %s has a budget of %s in %s packets, and %s was drawn in %s',
    prize_id, coalesce(b.amount, 0), coalesce(b.count, 0), coalesce(d.amount, 0), coalesce(d.count, 0))
FROM (SELECT round_id, id AS prize_id, count, amount
      FROM rounds, jsonb_to_recordset(round -> 'budget') AS b (id text, count bigint, amount numeric)) b
FULL JOIN (SELECT round_id, prize_id, count(*), sum(amount) AS amount FROM packets GROUP BY 1, 2) d
     USING (round_id, prize_id)
WHERE (b.count, b.amount) IS DISTINCT FROM (d.count, d.amount)
