package io.raincheck.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.MessageFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds every module's message bundles against each other, and against the code that uses them. */
class MessagesTest {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d+)");
    private static final Pattern USED_CODE = Pattern.compile(
            "(?:(?:Phrase\\.(?:of|invalid)|AttentionItem\\.(?:error|warning)|ApiException(?:\\.\\w+)?|\\.coded|refusal|requireUnopened)\\(|Severity\\.\\w+,)"
                    + "(?:[^;\"()]++|\"\\w*\"\\s*[,:])*?\"([A-Z][A-Z_]+)\"");

    @Test
    void bothLanguagesHaveEachCodeWithTheSamePlaceholders() throws IOException {
        Map<String, String> english = bundles("");
        Map<String, String> chinese = bundles("_zh");

        assertThat(chinese.keySet()).isEqualTo(english.keySet());
        english.forEach((code, pattern) ->
                assertThat(found(PLACEHOLDER, chinese.get(code))).as(code).isEqualTo(found(PLACEHOLDER, pattern)));
        // MessageFormat would drop a lone apostrophe, and the placeholders after it.
        assertThat(Stream.concat(english.values().stream(), chinese.values().stream()))
                .allSatisfy(pattern -> {
                    assertThat(pattern.replace("''", "")).doesNotContain("'");
                    assertThat(new MessageFormat(pattern).toPattern()).isNotBlank();
                });
    }

    @Test
    void everyCodeThatTheSourceSpellsOutHasItsWords() throws IOException {
        var used = new TreeSet<String>();
        for (Path file : files("java", ".*\\.java")) {
            used.addAll(found(USED_CODE, Files.readString(file)));
        }

        assertThat(used)
                .contains("REQUIRED", "CANNOT_PAUSE", "BLANK", "ALL_PAID")
                .isSubsetOf(bundles("").keySet());
    }

    @Test
    void everyCodeIsDocumented() throws IOException {
        String docs =
                Files.readString(Path.of("../docs/errors.md")) + Files.readString(Path.of("../docs/api/schemas.yaml"));

        assertThat(bundles("").keySet())
                .filteredOn(key -> key.matches("[A-Z_]+"))
                .isSubsetOf(found(Pattern.compile("([A-Z_]+)"), docs));
    }

    /** The API gives reasons and topics as codes, which the console names, and also within sentences. */
    @ParameterizedTest
    @CsvSource({"en, ''", "zh, _zh"})
    void theConsoleNamesReasonsAndTopicsAsTheServerDoes(String language, String suffix) throws IOException {
        var console = Json.MAPPER.readTree(
                Files.readString(Path.of("src/main/resources/console/i18n/" + language + ".json")));
        Map<String, String> server = bundles(suffix);

        assertThat(server.keySet())
                .filteredOn(key -> key.matches("(reason|topic)\\..+"))
                .isNotEmpty()
                .allSatisfy(key -> assertThat(console.path(key).asString(""))
                        .as(key)
                        .isEqualTo(server.get(key).replace("''", "'")));
    }

    @Test
    void chineseHasOneWordForEachThing() throws IOException {
        var files = new ArrayList<>(files("resources", ".*\\.(properties|json|js|html)"));
        files.add(Path.of("../README.zh-CN.md"));
        for (Path file : files) {
            assertThat(found(Pattern.compile("(轮|发奖|渠道|未能送达|未送达|订阅者|应答)"), Files.readString(file)))
                    .as("%s: write 场, 发放, 通道, 发出后被退回 (UNDELIVERED), 订阅用户 and 响应", file)
                    .isEmpty();
        }
    }

    private static Map<String, String> bundles(String suffix) throws IOException {
        var all = new HashMap<String, String>();
        for (Path file : files("resources/messages", "[a-z-]+" + suffix + "\\.properties")) {
            var bundle = new Properties();
            bundle.load(new StringReader(Files.readString(file)));
            for (String code : bundle.stringPropertyNames()) {
                assertThat(all.put(code, bundle.getProperty(code)))
                        .as("%s in a second bundle", code)
                        .isNull();
            }
        }
        return all;
    }

    private static List<Path> files(String underMain, String name) throws IOException {
        var files = new ArrayList<Path>();
        try (var modules = Files.list(Path.of(".."))) {
            for (Path root : modules.map(module -> module.resolve("src/main/" + underMain))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (var all = Files.walk(root)) {
                    all.filter(file -> file.getFileName().toString().matches(name))
                            .forEach(files::add);
                }
            }
        }
        return files;
    }

    private static Set<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).collect(Collectors.toSet());
    }
}
