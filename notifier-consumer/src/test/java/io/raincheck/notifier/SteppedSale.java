package io.raincheck.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.wechat.Delivery;
import io.raincheck.sandbox.wechat.Switches;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** Gives each test a sale of its own that starts at midnight in Shanghai, with reminders at 23:00 and 23:55. */
public abstract class SteppedSale {
    private static final AtomicInteger SALES = new AtomicInteger();

    protected final Shop shop;
    protected final ApiClient api;
    protected final Switches switches;
    protected final String saleId = "sale" + SALES.incrementAndGet();
    protected final String path = "/sales/" + saleId;
    protected final String ann = user(0);
    protected final String bob = user(1);
    protected final Instant start;
    protected final Instant firstDue;
    protected final Instant lastDue;

    protected SteppedSale() {
        this(Map.of());
    }

    protected SteppedSale(Map<String, String> variables) {
        shop = Shop.with(variables);
        api = shop.service.api();
        shop.startOver();
        switches = shop.wechat.switches();
        start = shop.clock.instant().plus(Duration.ofHours(16));
        firstDue = start.minus(Duration.ofHours(1));
        lastDue = start.minus(Duration.ofMinutes(5));
    }

    @BeforeEach
    void defineTheSale() {
        define("零点秒杀", start);
    }

    @AfterEach
    void leaveNothingToTheNextTest() {
        api.post(path + "/cancel");
        after(Duration.ofMinutes(1));
        shop.send();
    }

    protected JsonNode define(String title, Instant startsAt) {
        return api.put(
                path,
                Map.of("title", title, "startsAt", startsAt, "url", "https://shop.example/s/1", "page", "pages/sale"));
    }

    protected String user(int number) {
        return "o" + saleId + "_" + number;
    }

    protected void subscribe(String... openids) {
        api.post(path + "/subscriptions", ("openid\n" + String.join("\n", openids)).getBytes(UTF_8));
    }

    protected String[] subscribeCrowd(int size) {
        String[] crowd = IntStream.range(0, size).mapToObj(this::user).toArray(String[]::new);
        subscribe(crowd);
        return crowd;
    }

    protected void unsubscribe(String openid) {
        api.delete(path + "/subscriptions/" + openid);
    }

    protected void at(Instant time) {
        shop.clock.set(time);
        shop.work();
    }

    protected void after(Duration wait) {
        at(shop.clock.instant().plus(wait));
    }

    /** Works a few times over, each time late enough for any back-off and any probe. */
    protected void retry(int times) {
        for (int i = 0; i < times; i++) {
            after(Duration.ofSeconds(31));
        }
    }

    protected void queueAt(Instant time) {
        shop.clock.set(time);
        shop.queue();
    }

    protected List<Delivery> delivered() {
        return shop.wechat.deliveries();
    }

    protected List<String> reached() {
        return delivered().stream().map(Delivery::openid).toList();
    }

    protected long calls() {
        return shop.wechat.sendCalls();
    }

    protected JsonNode subscription(String openid) {
        return api.get(path + "/subscriptions/" + openid);
    }

    /** Such as "SENT" or "FAILED NOT_A_FOLLOWER". */
    protected String state(String openid, int stage) {
        return stateOf(subscription(openid).get("reminders").get(stage - 1));
    }

    protected static String stateOf(JsonNode reminder) {
        return (reminder.get("state").asString() + " " + reminder.path("reason").asString("")).strip();
    }

    protected Map<String, Integer> counts(int stage) {
        return api.list(path + "/stats").stream()
                .filter(row -> row.get("stage").asInt() == stage)
                .collect(Collectors.toMap(
                        row -> row.get("state").asString(),
                        row -> row.get("count").asInt()));
    }

    protected List<JsonNode> timeline(String openid) {
        return api.list("/users/" + openid + "/deliveries");
    }
}
