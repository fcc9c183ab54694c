package io.raincheck.system.faults;

import java.util.List;

/** Work that goes on while a fault strikes: a round or a sale. */
interface Load extends AutoCloseable {
    String id();

    /** A new measure for each way in which the work can fall behind. */
    List<Lag> lags();

    @Override
    void close();
}
