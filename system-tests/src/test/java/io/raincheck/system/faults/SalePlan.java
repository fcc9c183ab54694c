package io.raincheck.system.faults;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A sale and its audience.
 *
 * @param remindBefore longest first
 * @param roomy there is time for everyone, so nobody who can be reached may go without
 */
record SalePlan(String id, int subscribers, Instant startsAt, List<Duration> remindBefore, boolean roomy) {
    /** One subscriber in so many has stopped following the account. */
    private static final int ONE_GONE_IN = 200;

    /** Tells this sale's messages from others at the stand-in. */
    String link() {
        return "https://shop.example/" + id;
    }

    Map<String, Object> definition() {
        return Map.of("title", "零点秒杀", "url", link(), "startsAt", startsAt, "remindBefore", remindBefore);
    }

    SalePlan firstDueAt(Instant time) {
        return new SalePlan(id, subscribers, time.plus(remindBefore.get(0)), remindBefore, roomy);
    }

    int stages() {
        return remindBefore.size();
    }

    Instant dueAt(int stage) {
        return startsAt.minus(remindBefore.get(stage - 1));
    }

    String csv() {
        return IntStream.range(0, subscribers).mapToObj(SalePlan::openid).collect(Collectors.joining("\n"));
    }

    List<String> gone() {
        return IntStream.iterate(0, number -> number < subscribers, number -> number + ONE_GONE_IN)
                .mapToObj(SalePlan::openid)
                .toList();
    }

    private static String openid(int number) {
        return "oFault%022d".formatted(number);
    }
}
