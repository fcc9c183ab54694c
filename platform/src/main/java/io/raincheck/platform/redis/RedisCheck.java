package io.raincheck.platform.redis;

import io.raincheck.platform.SettingException;
import io.raincheck.platform.check.Check;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
record RedisCheck(RedisSettings settings, Clock clock) implements Check {
    @Override
    public String subject() {
        return "Redis";
    }

    @Override
    public List<Finding> run() {
        var address = RedisAddress.parse(SettingException.required("raincheck.redis.url", settings.url()));
        return new RedisVisit(address, settings, clock).findings();
    }
}
