package io.raincheck.sandbox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Calls Raincheck's HTTP API as an outsider does. Paths lie under {@code /api/v1}. A body is JSON text, a file's
 * bytes, or an object to write as JSON. Every call but {@link #send} throws unless it succeeds.
 */
public record ApiClient(URI url, String key) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, String body) {
        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }
    }

    public JsonNode get(String path) {
        return call("GET", path, "");
    }

    public <T> T get(String path, Class<T> type) {
        return Json.MAPPER.treeToValue(get(path), type);
    }

    /** The items of all pages of a list. */
    public List<JsonNode> list(String path) {
        String first = path + (path.contains("?") ? "&" : "?") + "limit=10000";
        JsonNode page = get(first);
        var items = new ArrayList<>(page.required("items").values());
        while (page.hasNonNull("next")) {
            page = get(first + "&after=" + URLEncoder.encode(page.get("next").asString(), UTF_8));
            items.addAll(page.required("items").values());
        }
        return items;
    }

    public JsonNode put(String path, Object body) {
        return call("PUT", path, body);
    }

    public JsonNode post(String path) {
        return call("POST", path, "");
    }

    public JsonNode post(String path, Object body) {
        return call("POST", path, body);
    }

    public JsonNode delete(String path) {
        return call("DELETE", path, "");
    }

    /** One call, whatever its status. */
    public Reply send(String method, String path, Object body) {
        byte[] bytes = body instanceof byte[] raw
                ? raw
                : body instanceof String text ? text.getBytes(UTF_8) : Json.MAPPER.writeValueAsBytes(body);
        HttpRequest request = HttpRequest.newBuilder(url.resolve("/api/v1" + path))
                .timeout(TIME_LIMIT)
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", body instanceof byte[] ? "application/octet-stream" : "application/json")
                .method(method, BodyPublishers.ofByteArray(bytes))
                .build();
        try {
            var response = HTTP.send(request, BodyHandlers.ofString(UTF_8));
            return new Reply(response.statusCode(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + path + " got no answer from " + url, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(method + " " + path + " was interrupted", e);
        }
    }

    private JsonNode call(String method, String path, Object body) {
        Reply reply = send(method, path, body);
        if (reply.status() / 100 != 2) {
            throw new IllegalStateException(method + " " + path + " answered " + reply.status() + ": " + reply.body());
        }
        return reply.json();
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
