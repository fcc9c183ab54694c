package io.raincheck.sandbox.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Ports on loopback. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    // Below the range that outgoing connections draw from, so none of them takes the port while its server
    // restarts. That holds for a Redis Cluster's bus too, which lies 10,000 higher.
    private static final int FIRST = 12_000;
    private static final int END = 22_000;
    private static final int MAX_TRIES = 1_000;
    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A port that nothing listens on, and that this JVM has not been given before. */
    public static int free() {
        for (int i = 0; i < MAX_TRIES; i++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST, END);
            if (GIVEN.add(port) && isFree(port)) {
                return port;
            }
        }
        throw new ServerException("No port is free between " + FIRST + " and " + END + ".");
    }

    public static void requireFree(int port, String server) {
        if (!isFree(port)) {
            throw new ServerException(server + " cannot start: port " + port + " is taken by another program.");
        }
    }

    public static boolean isFree(int port) {
        try (var socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
