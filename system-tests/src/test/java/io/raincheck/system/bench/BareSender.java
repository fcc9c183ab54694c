package io.raincheck.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import io.raincheck.sandbox.wechat.WeChatStandIn;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;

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
    double send(int messages) {
        URI url = wechat.url().resolve("/cgi-bin/message/template/send?access_token=" + token());
        int goal = wechat.deliveryCount() + messages;
        double rate = Threads.rate(
                IN_FLIGHT,
                messages,
                index -> post(url, """
                {"touser": "%s", "template_id": "%s", "data": {"thing1": {"value": "零点秒杀"}}}
                """.formatted(ReminderServices.openid(index), WeChatStandIn.TEMPLATE)));
        assertThat(wechat.deliveryCount()).as("messages delivered").isEqualTo(goal);
        return rate;
    }

    private String token() {
        String reply = post(wechat.url().resolve("/cgi-bin/stable_token"), """
                {"grant_type": "client_credential", "appid": "%s", "secret": "%s"}
                """.formatted(
                        WeChatStandIn.APPID, WeChatStandIn.SECRET));
        return Json.MAPPER.readTree(reply).required("access_token").asString();
    }

    private String post(URI url, String body) {
        try {
            return http.send(
                            HttpRequest.newBuilder(url)
                                    .POST(BodyPublishers.ofString(body))
                                    .build(),
                            BodyHandlers.ofString())
                    .body();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
