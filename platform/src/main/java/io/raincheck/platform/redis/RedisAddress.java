package io.raincheck.platform.redis;

import io.raincheck.platform.SettingException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * A Redis URL, taken apart. {@code rediss} in place of {@code redis} turns TLS on.
 *
 * <pre>
 * redis://[user:password@]host[:port][/database]
 * redis-sentinel://[user:password@]host[:port],host[:port]/master[/database]
 * redis-cluster://[user:password@]host[:port],host[:port]
 * </pre>
 */
public record RedisAddress(
        Mode mode,
        boolean tls,
        @Nullable String user,
        @Nullable String password,
        List<HostAndPort> nodes,
        @Nullable String master,
        int database) {
    public enum Mode {
        STANDALONE,
        SENTINEL,
        CLUSTER
    }

    private static final Pattern URL = Pattern.compile(
            "redis(?<tls>s)?(?:-(?<mode>sentinel|cluster))?://(?:(?:(?<user>[^:@]*):)?(?<password>.*)@)?"
                    + "(?<nodes>[^/@?]+)(?:/(?<master>[^/@?]*[^/@?0-9][^/@?]*))?(?:/(?<database>[0-9]{1,5}))?/?");
    private static final Pattern NODE = Pattern.compile("(?<host>\\[[^]]+]|[^:]+)(?::(?<port>[0-9]{1,5}))?");

    public static RedisAddress parse(String url) {
        var parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw malformed();
        }
        String modeName = parts.group("mode");
        Mode mode = modeName == null ? Mode.STANDALONE : modeName.equals("sentinel") ? Mode.SENTINEL : Mode.CLUSTER;
        List<HostAndPort> nodes = Arrays.stream(parts.group("nodes").split(",", -1))
                .map(node -> node(node, mode == Mode.SENTINEL ? 26379 : 6379))
                .toList();
        int database = parts.group("database") == null ? 0 : Integer.parseInt(parts.group("database"));
        if ((mode == Mode.SENTINEL) != (parts.group("master") != null)
                || (mode == Mode.STANDALONE && nodes.size() > 1)
                || (mode == Mode.CLUSTER && database != 0)) {
            throw malformed();
        }
        return new RedisAddress(
                mode,
                parts.group("tls") != null,
                decode(parts.group("user")),
                decode(parts.group("password")),
                nodes,
                parts.group("master"),
                database);
    }

    private static HostAndPort node(String text, int defaultPort) {
        var node = NODE.matcher(text);
        if (!node.matches()) {
            throw malformed();
        }
        return new HostAndPort(
                node.group("host"), node.group("port") == null ? defaultPort : Integer.parseInt(node.group("port")));
    }

    private static @Nullable String decode(@Nullable String text) {
        try {
            return text == null || text.isEmpty()
                    ? null
                    : URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new SettingException("raincheck.redis.url", "has a % in its user or password: write it as %25");
        }
    }

    private static SettingException malformed() {
        return new SettingException(
                "raincheck.redis.url",
                "must look like redis://:password@host:6379, "
                        + "redis-sentinel://:password@host1:26379,host2:26379/master or redis-cluster://:password@host1:6379,host2:6379");
    }

    @Override
    public String toString() {
        return nodes.toString();
    }
}
