package io.raincheck.operations.deadletter;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.consumer.ConsumerRecord;

class RepairFileTest {
    @Property(seed = "5", tries = 300)
    void anyBytesComeBackAsTheyWere(@ForAll byte[] value) {
        var letter = DeadLetter.of("t", new ConsumerRecord<>("t-dlt", 0, 7, null, value));

        assertThat(read(RepairFile.entry(letter).toString().getBytes(UTF_8)).get(letter.id()))
                .isEqualTo(value);
    }

    @Example
    void readsTheFileAsEditorsAndJqSaveIt() {
        String line = "{\"id\": \"a\", \"value\": {\"userId\": \"张三\"}}";
        for (byte[] file : List.of(
                ("\uFEFF" + line + "\r\n\r\n").getBytes(UTF_8),
                line.getBytes(UTF_16),
                ("[\n" + line + "\n]").getBytes(UTF_8))) {
            assertThat(read(file).get("a")).asString(UTF_8).isEqualTo("{\"userId\":\"张三\"}");
        }
    }

    @Example
    void namesTheLineThatIsWrong() {
        String first = "{\"id\": \"a\", \"value\": \"\"}\n";

        assertThatThrownBy(() -> read((first + first).getBytes(UTF_8))).hasMessageStartingWith("line 2 repeats");
        assertThatThrownBy(() -> read((first + "{\"id\": \"b\"}").getBytes(UTF_8)))
                .hasMessageStartingWith("line 2 must be an object");
        assertThatThrownBy(() -> read((first + "{\"id\": b}").getBytes(UTF_8)))
                .hasMessageStartingWith("line 2 is not valid JSON");
    }

    private static Map<String, byte[]> read(byte[] file) {
        return RepairFile.read(new ByteArrayInputStream(file));
    }
}
