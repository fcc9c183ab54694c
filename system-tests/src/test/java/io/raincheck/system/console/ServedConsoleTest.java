package io.raincheck.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.system.harness.Installation;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

/** What {@code serve} hands a browser. This needs none. */
class ServedConsoleTest {
    private final Installation installation = Installation.shared();

    @Test
    void servesTheConsoleAndItsChartsUnderAStrictPolicy() throws Exception {
        HttpResponse<String> page = get("/");
        assertThat(page.body()).contains("js/main.js");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(get("/webjars/uplot/dist/uPlot.esm.js").statusCode()).isEqualTo(200);
    }

    @Test
    void hasNoPhonePageEvenWithTheSandboxOnTheClassPath() throws Exception {
        assertThat(get("/js/extra-pages.js").body()).contains("extraPages = []");
        assertThat(get("/js/phone/page.js").statusCode()).isEqualTo(404);
        assertThat(installation.api().send("GET", "/sandbox/messages", "").status())
                .isEqualTo(404);
    }

    private HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(installation.url().resolve(path)).build(),
                        HttpResponse.BodyHandlers.ofString());
    }
}
