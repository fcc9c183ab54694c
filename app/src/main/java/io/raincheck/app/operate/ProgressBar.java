package io.raincheck.app.operate;

import io.raincheck.app.cli.Table;
import java.io.PrintWriter;

/** Redraws one line on a terminal. For a log, it writes a line at each tenth. */
final class ProgressBar {
    private static final int WIDTH = 30;

    private final PrintWriter out;
    private final boolean terminal;
    private long shown;

    ProgressBar(PrintWriter out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    void at(long done, long total) {
        long step = total == 0 ? 0 : done * (terminal ? 1000 : 10) / total;
        if (step == shown) {
            return;
        }
        shown = step;
        int filled = (int) (done * WIDTH / total);
        out.printf(
                "%s[%s%s] %3d%%  %s of %s%s",
                terminal ? "\r" : "",
                "#".repeat(filled),
                "-".repeat(WIDTH - filled),
                done * 100 / total,
                Table.text(done),
                Table.text(total),
                terminal && done < total ? "" : System.lineSeparator());
        out.flush();
    }
}
