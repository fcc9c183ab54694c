package io.raincheck.sandbox.servers;

/** A real server on loopback. It can be stopped and started again, on the same port and with the same data. */
public interface EmbeddedServer extends AutoCloseable {
    /** Returns once the server takes clients. */
    void start();

    /** Shuts down cleanly, also a server that a killed JVM left on this directory. Safe to repeat. */
    void stop();

    int port();

    /** The process that the server runs in. */
    long pid();

    @Override
    default void close() {
        stop();
    }
}
