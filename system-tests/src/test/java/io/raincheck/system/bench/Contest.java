package io.raincheck.system.bench;

import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Has contenders take turns at one piece of work, so that all meet the machine in the same moods. */
record Contest(int runs, double scale, boolean warmUp, Report report) {
    private static final int WARM_UP_SHARE = 2;

    /** @param run does the work at the given size, and returns its figure */
    record Contender(String name, int fullSize, IntToDoubleFunction run) {}

    int scaled(int fullSize) {
        return Math.max(10, (int) (fullSize * scale));
    }

    void hold(String work, String unit, List<Contender> contenders) {
        if (warmUp) {
            for (Contender contender : contenders) {
                run("warm-up", work, unit, contender, scaled(contender.fullSize() / WARM_UP_SHARE));
            }
        }
        for (int turn = 1; turn <= runs; turn++) {
            for (Contender contender : contenders) {
                int size = scaled(contender.fullSize());
                report.add(work, contender.name(), unit, size, run("run " + turn, work, unit, contender, size));
            }
        }
    }

    private static double run(String turn, String work, String unit, Contender contender, int size) {
        double figure = contender.run().applyAsDouble(size);
        System.err.printf("%-8s %s, %s: %s %s%n", turn, work, contender.name(), Report.number(figure), unit);
        return figure;
    }
}
