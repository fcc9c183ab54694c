package io.raincheck.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.system.harness.Checkout;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.JApiClass;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program written against a released {@code contracts} jar must compile and run against today's. */
class ReleasedJavaApiTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource("io.raincheck.system.release.Release#all")
    void nothingPublicIsBroken(Release release) {
        Path released = release.contractsJar();
        Path today = todaysJar();
        var options = new JarArchiveComparatorOptions();
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(withLibraries(released));
        options.setNewClassPath(withLibraries(today));

        List<JApiClass> classes = new JarArchiveComparator(options)
                .compare(
                        new JApiCmpArchive(released.toFile(), release.version()),
                        new JApiCmpArchive(today.toFile(), "today"));

        assertThat(classes).extracting(JApiClass::getFullyQualifiedName).contains("io.raincheck.contracts.Topics");
        List<JApiClass> broken = classes.stream()
                .filter(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
                .toList();
        assertThat(broken).withFailMessage(() -> describe(release, broken)).isEmpty();
    }

    /** Made from the compiled classes, because {@code mvnw test} packs no jar. */
    private Path todaysJar() {
        Path jar = directory.resolve("contracts.jar");
        String classes = Checkout.ROOT.resolve("contracts/target/classes").toString();
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "cf", jar.toString(), "-C", classes, "."))
                .isZero();
        return jar;
    }

    private static List<String> withLibraries(Path jar) {
        Stream<String> libraries = Stream.of(
                        Checkout.read("app/target/classpath.txt").strip().split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).startsWith(Checkout.ROOT.resolve("contracts")));
        return Stream.concat(Stream.of(jar.toString()), libraries).toList();
    }

    private static String describe(Release release, List<JApiClass> broken) {
        Options options = Options.newDefault();
        options.setOutputOnlyModifications(true);
        return "The Java API of release %s is broken. A ! marks each change that stops a compiled program, and a * each that stops its source from compiling.%n%s"
                .formatted(release, new StdoutOutputGenerator(options, new ArrayList<>(broken)).generate());
    }
}
