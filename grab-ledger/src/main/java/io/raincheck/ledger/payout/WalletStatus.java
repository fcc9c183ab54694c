package io.raincheck.ledger.payout;

import io.raincheck.platform.dispatch.Pause;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Whether payouts are flowing, as any process can tell. */
@Component
final class WalletStatus {
    private static final String REPORT = """
            INSERT INTO ledger.wallet_reports VALUES (:state, :reason, now())
            ON CONFLICT (state) DO UPDATE SET reason = excluded.reason, reported_at = excluded.reported_at
            """;

    // Each paying process reports every second.
    private static final String RECENT = """
            SELECT state, reason FROM ledger.wallet_reports
            WHERE reported_at > now() - interval '15 seconds'
              AND reported_at > (SELECT max(reported_at) FROM ledger.wallet_reports) - interval '2 seconds'
            """;

    private static final String UNPAID = """
            SELECT count(*), (SELECT count(*) FROM ledger.payouts WHERE state = 'REJECTED'), min(won_at)
            FROM ledger.payouts WHERE due_at IS NOT NULL
            """;

    private final JdbcClient jdbc;
    private final PayoutPauses pauses;

    /** Of processes that disagree, the state listed first is shown. */
    enum State {
        PAUSED,
        RUNNING,
        NOT_CONFIGURED,
        NO_WORKER
    }

    record Report(State state, @Nullable String reason) {}

    record Unpaid(long waiting, long rejected, @Nullable Instant oldestWonAt) {}

    WalletStatus(JdbcClient jdbc, PayoutPauses pauses) {
        this.jdbc = jdbc;
        this.pauses = pauses;
    }

    void report(State state, @Nullable String reason) {
        jdbc.sql(REPORT).param("state", state.name()).param("reason", reason).update();
    }

    Report current() {
        Pause pause = pauses.inForce().get(Pause.CHANNEL);
        return jdbc
                .sql(RECENT)
                .query((row, n) -> new Report(State.valueOf(row.getString(1)), row.getString(2)))
                .list()
                .stream()
                .min(Comparator.comparing(Report::state))
                .map(report -> report.state() == State.RUNNING && pause != null
                        ? new Report(State.PAUSED, pause.detail())
                        : report)
                .orElse(new Report(State.NO_WORKER, "No process runs the grab-ledger role"));
    }

    Unpaid unpaid() {
        return jdbc.sql(UNPAID)
                .query((row, n) -> {
                    OffsetDateTime oldest = row.getObject(3, OffsetDateTime.class);
                    return new Unpaid(row.getLong(1), row.getLong(2), oldest == null ? null : oldest.toInstant());
                })
                .single();
    }
}
