package io.raincheck.app.client;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest {
    @TempDir
    Path directory;

    @Test
    void yamlValuesGoToTheApiAsTheyWereTyped() throws IOException {
        Definition rain = read(
                        "rain.yaml", "title: 11.11\nstartsAt: 2026-11-11 20:00:00\ncount: 010\nsku: no\nurl:", UTF_8)
                .get(0);

        assertThat(rain.id()).isEqualTo("rain");
        assertThat(rain.fields().toString())
                .isEqualTo(
                        "{\"title\":\"11.11\",\"startsAt\":\"2026-11-11 20:00:00\",\"count\":\"010\",\"sku\":\"no\",\"url\":null}");
    }

    @Test
    void aFileMayHoldSeveralThatShareTheirParts() throws IOException {
        List<Definition> night = read("night.yml", """
                - &first {id: 2000, title: 红包雨, prizes: [{count: 1}]}
                - {<<: *first, id: b}
                ---
                roundId: c
                ---
                """, UTF_8);

        assertThat(night).map(Definition::id).containsExactly("2000", "b", "c");
        assertThat(night.get(1).fields()).isEqualTo(night.get(0).fields());
        assertThat(night.get(2).fields()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"a.yaml", "a.JSON"})
    void readsWhatWindowsSavesAndNamesWhatItCannot(String name) throws IOException {
        String text = "{\r\n  \"title\": \"八点红包雨\",\r\n}\r\n";

        for (List<Definition> read : List.of(read(name, "\uFEFF" + text, UTF_8), read(name, text, UTF_16))) {
            assertThat(read.get(0).fields().path("title").asString()).isEqualTo("八点红包雨");
        }
        assertThatThrownBy(() -> read(name, text, Charset.forName("GBK"))).hasMessageContaining("Save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.yaml  | title: a\\ntitle: b        | a.yaml: line 2 is not valid YAML: found duplicate key title
            a.json  | {"a": 1,\\n"a": 2}         | a.json: line 2 is not valid JSON: Duplicate
            a.yaml  | '# nothing'                | a.yaml: is empty
            a.yaml  | title：a                   | a.yaml: must hold fields
            a.yaml  | [{id: a}, {title: b}]      | a.yaml, number 2: id is required
            a.yaml  | [{id: a}, {id: a}]         | a.yaml, number 2: the id a is used twice
            a b.yml | title: a                   | a b.yml: id must be 1 to 64
            a.yaml  | a: !!java.io.File x        | a.yaml: line 1 is not valid YAML
            a.yaml  | &a {a: *a}                 | a.yaml: cannot be sent as JSON
            """)
    void namesTheFileAndTheCause(String name, String text, String message) {
        assertThatThrownBy(() -> read(name, text.replace("\\n", "\n"), UTF_8))
                .isInstanceOf(ClientFailure.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAnchorsThatGrowPastTheLimit() {
        var text = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            text.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }

        assertThatThrownBy(() -> read("a.yaml", text.toString(), UTF_8)).hasMessageContaining("over 4 MiB");
    }

    private List<Definition> read(String name, String text, Charset encoding) throws IOException {
        return Definition.in(List.of(Files.writeString(directory.resolve(name), text, encoding)), "roundId", null);
    }
}
