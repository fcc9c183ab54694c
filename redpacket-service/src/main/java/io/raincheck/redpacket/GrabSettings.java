package io.raincheck.redpacket;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How grabs are worked.
 *
 * @param threads worker threads in each process
 * @param clockSkew how far this machine's clock may be ahead of a broker's; settlement waits that long after the close
 * @param maxWaiting HTTP grabs that may wait in one process before more are refused
 */
@ConfigurationProperties("raincheck.grabs")
public record GrabSettings(
        @DefaultValue("2") int threads,
        @DefaultValue("2s") Duration clockSkew,
        @DefaultValue("5000") int maxWaiting) {}
