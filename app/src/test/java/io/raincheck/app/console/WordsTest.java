package io.raincheck.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.core.type.TypeReference;

class WordsTest {
    private static final Path CONSOLE = Path.of("src/main/resources/console");
    private static final Path PHONE = Path.of("../sandbox/src/main/resources/sandbox-console");
    private static final Pattern BLANK = Pattern.compile("\\{(\\w+)");
    private static final Pattern KEY = Pattern.compile("(?:\\bt\\(\"|\"(?=invalid\\.))([\\w.]+)\"");

    private final Map<String, String> english = words("en");
    private final Map<String, String> chinese = words("zh");

    @Test
    void bothLanguagesHaveEachSentenceWithTheSameBlanks() {
        assertThat(chinese.keySet()).isEqualTo(english.keySet());
        english.forEach((key, sentence) ->
                assertThat(found(BLANK, chinese.get(key))).as(key).isEqualTo(found(BLANK, sentence)));
    }

    @Test
    void everyKeyThatAPageSpellsOutHasItsSentence() throws IOException {
        var scripts = new StringBuilder();
        for (Path root : List.of(CONSOLE, PHONE)) {
            try (var files = Files.walk(root.resolve("js"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    scripts.append(Files.readString(file));
                }
            }
        }
        assertThat(found(KEY, scripts)).contains("phone.title", "invalid.yuan").isSubsetOf(english.keySet());
    }

    private static Set<String> found(Pattern pattern, CharSequence text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).collect(Collectors.toSet());
    }

    private static Map<String, String> words(String language) {
        return Json.MAPPER.readValue(CONSOLE.resolve("i18n/" + language + ".json"), new TypeReference<>() {});
    }
}
