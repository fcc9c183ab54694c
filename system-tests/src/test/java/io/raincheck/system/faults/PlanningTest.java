package io.raincheck.system.faults;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The parts of the run that choose its faults and time them. */
class PlanningTest {

    @Test
    void twentySeedsMeetEveryKindAtLeastThreeTimes() {
        var times = LongStream.rangeClosed(1, 20)
                .boxed()
                .flatMap(seed -> Schedule.deal(seed, 3, Fault.OF_GRABS).stream())
                .collect(groupingBy(identity(), counting()));
        assertThat(times).containsOnlyKeys(Fault.OF_GRABS);
        assertThat(times.values()).allMatch(count -> count >= 3);
    }

    @Test
    void optionsAreReadAsPeopleTypeThem() {
        assertThat(option("seeds", "2-4, 9").seeds("1")).containsExactly(2L, 3L, 4L, 9L);
        assertThat(option("kinds", "redis-wiped,KILL_NOTIFIER").kinds(Fault.OF_GRABS))
                .containsExactly(Fault.REDIS_WIPED);
    }

    @Test
    void aMistypedOptionIsRefusedAndNeverMakesAnEmptyRun() {
        assertThatThrownBy(() -> option("seeds", "9-2").seeds("1")).hasMessageContaining("backwards");
        assertThatThrownBy(() -> option("seeds", "").seeds("1")).hasMessageContaining("-Dfaults.seeds");
        assertThatThrownBy(() -> option("kinds", "REDIS_WIPE").kinds(Fault.OF_GRABS))
                .hasMessageContaining("REDIS_WIPED");
    }

    @Test
    void aPauseIsTheLongestThatDueWorkWaited() {
        var due = new AtomicLong();
        var done = new AtomicLong();
        var lag = new Lag("Answers", due::incrementAndGet, done::get);
        for (int second = 1; second <= 8; second++) {
            done.set(second < 3 || second > 6 ? second : 2);
            lag.sample(Duration.ofSeconds(second).toNanos());
            assertThat(lag.caughtUpWith(Duration.ofSeconds(4).toNanos())).isEqualTo(second < 3 || second > 6);
        }
        assertThat(lag.longest()).isEqualTo(Duration.ofSeconds(4));
    }

    private static Options option(String name, String value) {
        var properties = new Properties();
        properties.setProperty("faults." + name, value);
        return new Options(properties);
    }
}
