package io.raincheck.system.faults;

import static io.raincheck.contracts.grab.Outcome.CAPPED;
import static io.raincheck.contracts.grab.Outcome.ENDED;
import static io.raincheck.contracts.grab.Outcome.LIMITED;
import static io.raincheck.contracts.grab.Outcome.MISSED;
import static io.raincheck.contracts.grab.Outcome.SOLD_OUT;
import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.sandbox.wallet.Payment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A judge that found nothing would pass any run. Each test spoils a sound round of one win and one loss. */
class RoundJudgeTest {
    private static final Instant NOON = Instant.parse("2026-11-11T04:00:00Z");
    private static final RoundPlan PLAN = new RoundPlan("rain", 1, 2, 2, 7, 2);
    private static final Packet PACKET = cash(1, 88);
    private static final String WINNER = PLAN.request(0).userId();

    private final Transcript heard = new Transcript(PLAN);
    private final List<RoundJudge.Win> ledger = new ArrayList<>(List.of(new RoundJudge.Win(WINNER, "0", PACKET)));
    private final List<Payment> payments = new ArrayList<>(List.of(new Payment("a", "rain", WINNER, PACKET)));
    private RoundStats stats = stats(2, 88);

    @BeforeEach
    void play() {
        hear(heard.next(), WON, PACKET);
        hear(heard.next(), MISSED, null);
    }

    @Test
    void passesRepeatsAndWhatThePromisesAllow() {
        hear(0, WON, PACKET);
        heard.redisLosesData();
        hear(1, MISSED, null);
        heard.closing();
        hear(1, ENDED, null);
        assertThat(findings()).isEmpty();
    }

    @Test
    void findsARequestWithoutAnAnswer() {
        heard.next();
        assertFound("not every request was answered");
    }

    @Test
    void findsAWinThatChangedEvenAfterRedisLostData() {
        heard.redisLosesData();
        hear(0, WON, cash(2, 88));
        assertFound("a win was answered differently");
    }

    @Test
    void findsAWinThatIsDeniedAfterTheClose() {
        heard.closing();
        hear(0, ENDED, null);
        assertFound("a win was answered differently");
    }

    @Test
    void findsLossesThatChangeOrHaveNoGround() {
        hear(1, SOLD_OUT, null);
        hear(1, CAPPED, null);
        hear(1, ENDED, null);
        assertFound(
                "a loss was answered differently",
                "SOLD_OUT was heard, and not all was won",
                "a user below the cap heard CAPPED",
                "an open round refused a request");
    }

    @Test
    void findsAPacketWonTwiceAndTheCapAndBudgetPassed() {
        hear(nextOfTheWinner(), WON, cash(1, 200));
        assertFound("a packet was won twice", "a user passed the cap", "the budget was passed");
    }

    @Test
    void findsAUserLimitedTooEarlyAndNotCounted() {
        hear(nextOfTheWinner(), LIMITED, null);
        assertFound("a user with tries left heard LIMITED", "the statistics differ in limited");
    }

    @Test
    void findsAUserPastTheLimitUnlessRedisLostData() {
        hear(nextOfTheWinner(), MISSED, null);
        int third = nextOfTheWinner();
        hear(third, LIMITED, null);
        assertThat(findings()).noneMatch(found -> found.contains("tries"));

        hear(third, MISSED, null);
        assertFound("a loss was answered differently", "a user passed the limit on tries");

        heard.redisLosesData();
        assertThat(findings()).noneMatch(found -> found.contains("tries"));
    }

    @Test
    void findsAWinThatIsLimitedEvenAfterRedisLostData() {
        heard.redisLosesData();
        hear(0, LIMITED, null);
        assertFound("a win was answered differently");
    }

    @Test
    void findsAPaymentDoubled() {
        payments.add(new Payment("b", "rain", WINNER, PACKET));
        assertFound("a payment has no win of its own");
    }

    @Test
    void findsAWinMissingFromTheLedgerAndTheWallet() {
        ledger.clear();
        payments.clear();
        assertFound("an announced win is not in the ledger", "a win was not paid");
    }

    @Test
    void findsStatisticsThatAreWrongOrChangeOnceFinal() {
        heard.hear(stats);
        stats = stats(3, 89);
        heard.hear(stats);
        assertFound("final statistics changed", "the statistics differ in requests", "the statistics differ in cash");
    }

    private int nextOfTheWinner() {
        int number = heard.next();
        while (!PLAN.request(number).userId().equals(WINNER)) {
            number = heard.next();
        }
        return number;
    }

    private void assertFound(String... wrongs) {
        assertThat(String.join("\n", findings())).contains(wrongs);
    }

    private List<String> findings() {
        return RoundJudge.judge(heard, ledger, payments, stats);
    }

    private void hear(int number, Outcome outcome, Packet packet) {
        GrabRequest request = PLAN.request(number);
        heard.hear(new GrabResult("rain", request.userId(), request.requestId(), outcome, false, packet, NOON, NOON));
    }

    private static Packet cash(int number, long fen) {
        return new Packet(number, "cash", PrizeKind.CASH, fen, null);
    }

    private static RoundStats stats(long requests, long fen) {
        var cash = new RoundStats.PrizeStats("cash", PrizeKind.CASH, 2, 1, fen);
        return new RoundStats("rain", NOON, true, 4, 3, requests, 2, 1, Map.of("WON", 1L), List.of(cash), null);
    }
}
