package io.raincheck.platform.access;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells a client what its key may do, and the shop's zone and time. */
@RestController
class CallerController {
    record Session(Access access, String key, String zone, Instant now) {}

    private final ZoneId zone;
    private final Clock clock;

    CallerController(ZoneId zone, Clock clock) {
        this.zone = zone;
        this.clock = clock;
    }

    @Allow({Access.UPSTREAM, Access.VIEWER})
    @GetMapping("/api/v1/whoami")
    Session whoami(Caller caller) {
        return new Session(caller.access(), caller.key(), zone.getId(), clock.instant());
    }
}
