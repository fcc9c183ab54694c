package io.raincheck.system.faults;

import java.util.List;
import java.util.Map;

/** Redis in one of the forms that can fail over: behind Sentinel, or as a Cluster. */
interface RedisServers extends AutoCloseable {
    /** How long a master must be silent before it is marked as down. */
    String DOWN_AFTER_MILLIS = "2000";

    /** The same outside a failover, so that a busy machine does not bring one about by itself. */
    String NEVER_DOWN_MILLIS = "600000";

    void start();

    /** The settings by which Raincheck finds these servers. */
    Map<String, String> environment();

    List<RedisNode> masters();

    /** Kills the master. It comes back with its last snapshot. */
    void crash(RedisNode master);

    /** Kills the master, waits until Redis has promoted its replica, and brings the dead one back as the replica. */
    void failOver(RedisNode master);

    @Override
    void close();
}
