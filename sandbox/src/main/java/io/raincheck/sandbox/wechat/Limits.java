package io.raincheck.sandbox.wechat;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The account's quotas: by day, by minute, and by user and minute. */
final class Limits {
    private static final long CHINA_OFFSET_MINUTES = Duration.ofHours(8).toMinutes();
    private static final long MINUTES_A_DAY = Duration.ofDays(1).toMinutes();

    private final Switches switches;
    private final Clock clock;
    private final Map<String, Long> byUser = new HashMap<>();
    private long minute;
    private long today;
    private long thisMinute;

    Limits(Switches switches, Clock clock) {
        this.switches = switches;
        this.clock = clock;
    }

    /** Counts a send and returns 0, or returns the errcode of the quota that it would pass. */
    synchronized int spend(String openid) {
        long now = Duration.ofMillis(clock.millis()).toMinutes() + CHINA_OFFSET_MINUTES;
        if (now != minute) {
            today = now / MINUTES_A_DAY == minute / MINUTES_A_DAY ? today : 0;
            thisMinute = 0;
            byUser.clear();
            minute = now;
        }
        if (today >= switches.dailyQuota) {
            return 45009;
        }
        if (thisMinute >= switches.minuteQuota) {
            return 45011;
        }
        long userQuota = switches.userMinuteQuota;
        if (userQuota != Long.MAX_VALUE && byUser.merge(openid, 1L, Long::sum) > userQuota) {
            return 43117;
        }
        today++;
        thisMinute++;
        return 0;
    }
}
