package io.raincheck.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No released route, field, topic, flag, setting or metric may go missing. */
class ReleasedNamesTest {
    private static Set<String> today;

    /** The file is the list to freeze when this build is released. */
    @BeforeAll
    static void listTodaysNames() throws IOException {
        today = PublicNames.ofThisBuild();
        Files.write(Path.of("target", "public-names.txt"), today);
    }

    @ParameterizedTest
    @MethodSource("io.raincheck.system.release.Release#all")
    void everyReleasedNameIsStillThere(Release release) {
        List<String> released = release.publicNames();

        assertThat(released).isNotEmpty();
        assertThat(released.stream().filter(name -> !today.contains(name)))
                .as("What release %s had and this build lacks", release)
                .isEmpty();
    }
}
