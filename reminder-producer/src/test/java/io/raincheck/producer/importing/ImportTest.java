package io.raincheck.producer.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.platform.task.TaskGuard;
import io.raincheck.producer.StoredSale;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ImportTest extends StoredSale {
    private final String route = path + "/subscriptions";

    @Test
    void importingTwiceAddsNothing() {
        byte[] file = "openid\no1\no2\no1\nnot one\n".getBytes(UTF_8);
        var first = API.post(route, file);
        var second = API.post(route, file);

        assertThat(first.get("added").asInt()).isEqualTo(2);
        assertThat(first.get("existing").asInt()).isEqualTo(1);
        assertThat(first.at("/rejected/0/line").asInt()).isEqualTo(5);
        assertThat(second.get("added").asInt()).isZero();
        assertThat(second.get("existing").asInt()).isEqualTo(3);
        assertThat(subscribers()).isEqualTo(2);
    }

    @Test
    void aFileThatIsRefusedNearItsEndAddsNobody() {
        String file = "openid,note\n" + "o1,a\n".repeat(15_000) + "o2,\"b\no3,c\n";
        assertThat(API.send("POST", route, file.getBytes(UTF_8)).status()).isEqualTo(400);
        assertThat(subscribers()).isZero();
    }

    @Test
    void aSaleTakesOneImportAtATime() {
        String status = SERVICE.getBean(TaskGuard.class)
                .run(
                        "import:" + saleId,
                        Duration.ZERO,
                        () -> "" + API.send("POST", route, "o1").status());
        assertThat(status).isEqualTo("409");
    }
}
