SELECT round_id, format('packet %s was won %s times', packet, count(*))
FROM wins GROUP BY round_id, packet HAVING count(*) > 1
UNION ALL
SELECT round_id, format('request %s of user %s won %s times', request_id, user_id, count(*))
FROM wins GROUP BY round_id, user_id, request_id HAVING count(*) > 1
UNION ALL
SELECT round_id, format('user %s has %s wins, and the cap is %s', user_id, count(*), max_wins)
FROM wins JOIN rounds USING (round_id) GROUP BY round_id, user_id, max_wins HAVING count(*) > max_wins
