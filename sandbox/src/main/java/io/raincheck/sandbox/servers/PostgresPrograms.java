package io.raincheck.sandbox.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The PostgreSQL programs that suit one data directory, and the way to run them as this user. */
record PostgresPrograms(Path bin, List<String> prefix) {
    private static final int OLDEST_VERSION = 14;
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");
    private static final String NOBODY = "65534";

    private record Installed(Path bin, int version) {}

    /** The newest installed version, else the bundled one. Existing data takes only the version that made it. */
    static PostgresPrograms choose(Path directory, Path data) throws IOException {
        Path versionFile = data.resolve("PG_VERSION");
        Optional<Integer> needed = Files.exists(versionFile)
                ? Optional.of(Integer.valueOf(Files.readString(versionFile).strip()))
                : Optional.empty();
        boolean bundledFits = needed.orElse(BundledPrograms.POSTGRES_VERSION) == BundledPrograms.POSTGRES_VERSION;
        Optional<Installed> installed = installed()
                .filter(found ->
                        needed.map(version -> version == found.version()).orElse(found.version() >= OLDEST_VERSION))
                .filter(found -> !(bundledFits && BundledPrograms.preferred()))
                .max(Comparator.comparingInt(Installed::version));
        if (installed.isEmpty() && !bundledFits) {
            throw new ServerException(data + " was made by PostgreSQL " + needed.orElseThrow()
                    + ", which is not installed. Install that version, or use another data directory.");
        }
        Path bin = installed.isPresent() ? installed.get().bin() : BundledPrograms.postgres(directory);
        return new PostgresPrograms(bin, unprivileged(directory));
    }

    List<String> command(String program, List<String> arguments) {
        var command = new ArrayList<>(prefix);
        command.add(bin.resolve(program).toString());
        command.addAll(arguments);
        return command;
    }

    private static Stream<Installed> installed() {
        Stream<Path> onPath = Programs.onPath("initdb").map(initdb -> initdb.getParent()).stream();
        Stream<Path> packaged = Stream.of("/usr/lib/postgresql", "/opt/homebrew/opt", "/usr/local/opt")
                .flatMap(parent -> Stream.ofNullable(new File(parent).listFiles()))
                .flatMap(Stream::of)
                .map(home -> home.toPath().resolve("bin"));
        return Stream.concat(onPath, packaged)
                .filter(bin -> Files.isExecutable(bin.resolve("postgres")))
                .flatMap(bin -> {
                    Matcher version = VERSION.matcher(
                            Programs.run(List.of(bin.resolve("postgres").toString(), "--version"))
                                    .output());
                    return version.find()
                            ? Stream.of(new Installed(bin, Integer.parseInt(version.group(1))))
                            : Stream.empty();
                });
    }

    // PostgreSQL refuses to run as root. In a user namespace of its own it is nobody, and still owns root's files.
    // A container may forbid namespaces: there the directory is handed to the real nobody.
    private static List<String> unprivileged(Path directory) {
        if (!Programs.run(List.of("id", "-u")).output().equals("0")) {
            return List.of();
        }
        if (Programs.run(List.of("unshare", "-U", "test", "-O", directory.toString()))
                .succeeded()) {
            return List.of("unshare", "-U");
        }
        List<String> asNobody = List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");
        Programs.run(List.of("chown", "-R", NOBODY + ":" + NOBODY, directory.toString()));
        if (!Programs.run(Stream.concat(asNobody.stream(), Stream.of("test", "-w", directory.toString()))
                        .toList())
                .succeeded()) {
            throw new ServerException("PostgreSQL does not run as root, and the user nobody cannot reach " + directory
                    + ". Run as another user, or use a data directory under /tmp.");
        }
        return asNobody;
    }
}
