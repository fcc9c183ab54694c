package io.raincheck.ledger.payout;

import static io.raincheck.ledger.Samples.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.payout.PayoutState;
import io.raincheck.platform.dispatch.HttpReply;
import io.raincheck.platform.dispatch.Pacer;
import java.time.Clock;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({
        "200,PAID", "201,PAID", "204,PAID", "202,PENDING", "400,REJECTED", "410,REJECTED", "422,REJECTED",
        "203,OWED", "302,OWED", "401,OWED", "404,OWED", "409,OWED", "429,OWED", "500,OWED"
    })
    void eachStatusHasItsState(int status, PayoutState state) {
        Attempt attempt = attempt(1, status, "", null);

        assertThat(attempt.state()).isEqualTo(state);
        assertThat(attempt.dueAt(START, random) != null)
                .isEqualTo(state == PayoutState.OWED || state == PayoutState.PENDING);
    }

    @Test
    void waitsLongerEachTimeAndAtLeastAsLongAsAsked() {
        assertThat(attempt(1, 500, "", null).dueAt(START, random))
                .isBetween(START.plusMillis(500), START.plusSeconds(1));
        assertThat(attempt(99, 500, "", null).dueAt(START, random))
                .isBetween(START.plusSeconds(30), START.plusSeconds(60));
        assertThat(attempt(1, 503, "", Duration.ofMinutes(5)).dueAt(START, random))
                .isEqualTo(START.plusSeconds(300));
    }

    @Test
    void aReasonIsOneShortLine() {
        assertThat(attempt(1, 422, "{\"detail\":\"未实名\"}", null).reason()).isEqualTo("HTTP 422: 未实名");
        assertThat(attempt(1, 400, "no\0\nway" + "!".repeat(9_999), null).reason())
                .startsWith("HTTP 400: no way")
                .hasSizeLessThan(320);
    }

    @Test
    void payoutsThatKeepFailingDoNotPauseTheOthers() {
        var pacer = new Pacer(Clock.systemUTC(), 1, 1);
        var breaker = new Breaker(pacer, Clock.systemUTC());
        for (int i = 0; i < Breaker.FAILURES_TO_PAUSE; i++) {
            breaker.observe(attempt(1, 500, "", null));
        }
        assertThat(pacer.pauseReason()).contains("HTTP 500");

        breaker.observe(attempt(1, 204, "", null));
        for (int i = 0; i < 100; i++) {
            breaker.observe(attempt(9, 500, "", null));
        }
        assertThat(pacer.pauseReason()).isEmpty();
    }

    private static Attempt attempt(int number, int status, String body, Duration retryAfter) {
        var packet = new Packet(1, "cash", PrizeKind.CASH, 88, null);
        var payout = new Payout("p1", "rain", "ann", packet, PayoutState.OWED, null, number, START, START);
        return new Attempt(payout, new HttpReply.Answered(status, body, retryAfter));
    }
}
