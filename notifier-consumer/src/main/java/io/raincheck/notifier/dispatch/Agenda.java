package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.delivery.DeliveryQueue;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.reminders.Stage;
import io.raincheck.reminders.StageView;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Works out which stages may be sent now, and clears away those that no longer may. */
@Component
class Agenda {
    /**
     * @param stages those with reminders waiting, the soonest to expire first
     * @param moreToSettle true if a stage that is over still has many
     */
    record Survey(Instant now, List<Stage> stages, Map<String, Pause> pauses, boolean moreToSettle) {}

    private final DeliveryQueue queue;
    private final StageView stages;
    private final Pauses pauses;
    private final Claims claims;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;

    Agenda(
            DeliveryQueue queue,
            StageView stages,
            Pauses pauses,
            Claims claims,
            IndexedTransactions transactions,
            DatabaseClock clock) {
        this.queue = queue;
        this.stages = stages;
        this.pauses = pauses;
        this.claims = claims;
        this.transactions = transactions;
        this.clock = clock;
    }

    Survey survey() {
        Map<String, Pause> inForce = pauses.inForce();
        Map<Long, Stage> waiting = stages.find(transactions.run(queue::stageIds));
        Instant now = clock.now();
        boolean moreToSettle = false;
        for (Stage stage : waiting.values()) {
            if (stage.isOver(now)) {
                Pause pause = inForce.getOrDefault(stage.saleId(), inForce.get(Pause.CHANNEL));
                moreToSettle |= claims.settle(stage.id(), pause == null ? "TOO_LATE" : pause.reason());
            }
        }
        // With nothing to send there is nothing to probe with. The next wave finds out whether the fault remains.
        inForce.keySet().stream()
                .filter(scope -> waiting.values().stream()
                        .noneMatch(stage -> scope.equals(Pause.CHANNEL) || scope.equals(stage.saleId())))
                .forEach(pauses::lift);
        List<Stage> live = waiting.values().stream()
                .filter(stage -> !stage.isOver(now))
                .sorted(Comparator.comparing(Stage::expiresAt))
                .toList();
        return new Survey(now, live, inForce, moreToSettle);
    }
}
