package io.raincheck.contracts;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.payout.PayoutStatus;
import io.raincheck.contracts.reminder.ReminderDue;
import io.raincheck.contracts.reminder.ReminderStatus;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import java.util.List;

/** The topics of one installation. */
public record Topics(
        String prefix,
        Topic<GrabRequest> grabRequests,
        Topic<GrabResult> grabResults,
        Topic<Round> rounds,
        Topic<RoundStats> roundStats,
        Topic<TimelinePoint> roundTimeline,
        Topic<ReminderDue> reminderDue,
        Topic<ReminderStatus> reminderStatus,
        Topic<PayoutStatus> payoutStatus) {
    public static final String DEFAULT_PREFIX = "raincheck.";

    private static final int EVENT_BYTES = 16 * 1024;
    private static final int ROUND_BYTES = 1024 * 1024;

    public static Topics withPrefix(String prefix) {
        return new Topics(
                prefix,
                new Topic<>(
                        prefix + "grab.requests",
                        GrabRequest.class,
                        GrabRequest::userId,
                        EVENT_BYTES,
                        new GrabRequestCodec()),
                new Topic<>(
                        prefix + "grab.results",
                        GrabResult.class,
                        GrabResult::userId,
                        EVENT_BYTES,
                        new GrabResultCodec()),
                new Topic<>(prefix + "rounds", Round.class, Round::roundId, ROUND_BYTES),
                new Topic<>(prefix + "round.stats", RoundStats.class, RoundStats::roundId, ROUND_BYTES),
                new Topic<>(prefix + "round.timeline", TimelinePoint.class, TimelinePoint::key, EVENT_BYTES),
                new Topic<>(
                        prefix + "reminder.due",
                        ReminderDue.class,
                        ReminderDue::openid,
                        EVENT_BYTES,
                        new ReminderDueCodec()),
                new Topic<>(prefix + "reminder.status", ReminderStatus.class, ReminderStatus::openid, EVENT_BYTES),
                new Topic<>(prefix + "payout.status", PayoutStatus.class, PayoutStatus::userId, EVENT_BYTES));
    }

    public List<Topic<?>> all() {
        return List.of(
                grabRequests,
                grabResults,
                rounds,
                roundStats,
                roundTimeline,
                reminderDue,
                reminderStatus,
                payoutStatus);
    }

    /** The topics that keep the newest record of each key. */
    public List<Topic<?>> compacted() {
        return List.of(rounds, roundStats, roundTimeline);
    }
}
