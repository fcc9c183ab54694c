package io.raincheck.platform.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.platform.SettingException;
import io.raincheck.platform.redis.RedisAddress.Mode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.HostAndPort;

class RedisAddressTest {
    @Test
    void readsEachForm() {
        assertThat(RedisAddress.parse("redis://cache"))
                .isEqualTo(new RedisAddress(
                        Mode.STANDALONE, false, null, null, List.of(new HostAndPort("cache", 6379)), null, 0));
        assertThat(RedisAddress.parse("rediss://app:p@s+s/%25@my_host:7000/3"))
                .isEqualTo(new RedisAddress(
                        Mode.STANDALONE, true, "app", "p@s+s/%", List.of(new HostAndPort("my_host", 7000)), null, 3));
        assertThat(RedisAddress.parse("redis-sentinel://:pw@a,b:1/main1/2"))
                .isEqualTo(new RedisAddress(
                        Mode.SENTINEL,
                        false,
                        null,
                        "pw",
                        List.of(new HostAndPort("a", 26379), new HostAndPort("b", 1)),
                        "main1",
                        2));
        assertThat(RedisAddress.parse("rediss-cluster://a:1,b:2").mode()).isEqualTo(Mode.CLUSTER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://:secret@a",
                "redis://:secret@a,b",
                "redis-sentinel://:secret@a",
                "redis://:secret@a:x",
                "redis://:secret%@a"
            })
    void refusesAMalformedUrlWithoutRepeatingIt(String url) {
        assertThatThrownBy(() -> RedisAddress.parse(url))
                .isInstanceOf(SettingException.class)
                .hasMessageStartingWith("RAINCHECK_REDIS_URL")
                .hasMessageNotContaining("secret");
    }
}
