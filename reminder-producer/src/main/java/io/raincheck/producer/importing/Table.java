package io.raincheck.producer.importing;

import java.io.IOException;
import java.util.stream.Stream;

/** One way to read a file as rows: a sheet of a workbook, or text split at one separator. */
interface Table {
    /** Streams the rows from the top. The caller closes the stream. */
    Stream<Line> lines() throws IOException;

    /** Throws if the row shows that the file is damaged. Under a wrong reading, a sound file may look so too. */
    default void check(Line line) {}
}
