package io.raincheck.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import io.raincheck.sandbox.wechat.WeChatStandIn;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** A bare HTTP loop. It reads no topic, records nothing and tries nothing twice. */
final class BareSender {
    static final int IN_FLIGHT = 200;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();
    private final WeChatStandIn wechat;

    BareSender(WeChatStandIn wechat) {
        this.wechat = wechat;
    }

    /** Messages a second. */
    @SuppressWarnings("FutureReturnValueIgnored") // A send that fails is missed in the count.
    double send(int messages) {
        URI url = wechat.url().resolve("/cgi-bin/message/template/send?access_token=" + token());
        int goal = wechat.deliveryCount() + messages;
        var places = new Semaphore(IN_FLIGHT);
        var stopwatch = new Stopwatch();
        for (int index = 0; index < messages; index++) {
            places.acquireUninterruptibly();
            post(
                            url,
                            "{\"touser\":\"" + ReminderServices.openid(index) + "\",\"template_id\":\""
                                    + WeChatStandIn.TEMPLATE + "\",\"data\":{\"thing1\":{\"value\":\"零点秒杀\"}}}")
                    .whenComplete((reply, fault) -> places.release());
        }
        places.acquireUninterruptibly(IN_FLIGHT);
        double rate = messages / stopwatch.seconds();
        assertThat(wechat.deliveryCount()).as("messages delivered").isEqualTo(goal);
        return rate;
    }

    private String token() {
        String reply = post(wechat.url().resolve("/cgi-bin/stable_token"), """
                {"grant_type": "client_credential", "appid": "%s", "secret": "%s"}
                """.formatted(
                                WeChatStandIn.APPID, WeChatStandIn.SECRET))
                .join()
                .body();
        return Json.MAPPER.readTree(reply).required("access_token").asString();
    }

    private CompletableFuture<HttpResponse<String>> post(URI url, String body) {
        return http.sendAsync(
                HttpRequest.newBuilder(url).POST(BodyPublishers.ofString(body)).build(), BodyHandlers.ofString());
    }
}
