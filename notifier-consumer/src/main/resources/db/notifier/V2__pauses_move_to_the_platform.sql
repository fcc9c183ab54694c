INSERT INTO platform.pauses SELECT 'reminders', scope, reason, detail, since, probes, probe_at FROM pause;
DROP TABLE pause;
