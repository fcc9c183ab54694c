package io.raincheck.system.bench;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;

/**
 * Has contenders take turns at one piece of work, so that all meet the machine in the same moods.
 *
 * @param warmUp the size of the run that is not measured, as a share of the full size; 0 for none
 * @param only what the name of a contender must hold for it to take part
 */
record Contest(int runs, double scale, double warmUp, Pattern only, Report report) {
    /** @param run does the work at the given size, and returns its figure */
    record Contender(String name, int fullSize, IntToDoubleFunction run) {}

    int scaled(double fullSize) {
        return Math.max(10, (int) (fullSize * scale));
    }

    Contest once() {
        return new Contest(1, scale, warmUp, only, report);
    }

    Contest withWarmUp(double share) {
        return new Contest(runs, scale, warmUp == 0 ? 0 : share, only, report);
    }

    void hold(String work, String unit, Contender... entered) {
        List<Contender> contenders = List.of(entered).stream()
                .filter(contender -> only.matcher(contender.name()).find())
                .toList();
        if (warmUp > 0) {
            for (Contender contender : contenders) {
                run("warm-up", work, unit, contender, scaled(contender.fullSize() * warmUp));
            }
        }
        for (int turn = 1; turn <= runs; turn++) {
            for (Contender contender : contenders) {
                int size = scaled(contender.fullSize());
                report.add(work, contender.name(), unit, size, run("run " + turn, work, unit, contender, size));
            }
        }
    }

    private double run(String turn, String work, String unit, Contender contender, int size) {
        double figure = contender.run().applyAsDouble(size);
        report.progress(turn + ": " + work + ", " + contender.name(), figure, unit);
        return figure;
    }
}
