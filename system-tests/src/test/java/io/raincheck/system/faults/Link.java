package io.raincheck.system.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.raincheck.sandbox.servers.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/** The wire to one of the run's servers: a TCP relay on loopback that can hang up between a command and its reply. */
final class Link implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int BACKLOG = 256;
    private static final int CHUNK_BYTES = 64 * 1024;

    private record Cut(Predicate<String> command, Predicate<String> reply) {}

    private interface Gate {
        boolean passes(byte[] chunk, int length);
    }

    private final int serverPort;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicReference<Cut> wanted = new AtomicReference<>();

    Link(int serverPort) {
        this.serverPort = serverPort;
        try {
            listener = new ServerSocket(Ports.free(), BACKLOG, LOOPBACK);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    /**
     * Lets such a command reach the server, and hangs up in place of passing such a reply back. Returns once it has.
     * The predicates see bytes as Latin-1 text.
     */
    void cut(Predicate<String> command, Predicate<String> reply) {
        wanted.set(new Cut(command, reply));
        Waits.until("a reply to cut off", () -> wanted.get() == null);
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                threads.execute(() -> relay(client));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void relay(Socket client) {
        var armed = new AtomicReference<Cut>();
        Gate commands = (chunk, length) -> {
            Cut cut = wanted.get();
            if (cut != null && cut.command().test(text(chunk, length))) {
                armed.set(cut);
            }
            return true;
        };
        Gate replies = (chunk, length) -> {
            Cut cut = wanted.get();
            return cut == null
                    || !cut.equals(armed.get())
                    || !cut.reply().test(text(chunk, length))
                    || !wanted.compareAndSet(cut, null);
        };
        try (client;
                var server = new Socket(LOOPBACK, serverPort)) {
            threads.execute(() -> pump(server, client, replies));
            pump(client, server, commands);
        } catch (IOException serverIsDown) {
            // The client has been hung up on, which tells it as much.
        }
    }

    private static void pump(Socket from, Socket to, Gate gate) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] chunk = new byte[CHUNK_BYTES];
            int length;
            while ((length = from.getInputStream().read(chunk)) > 0 && gate.passes(chunk, length)) {
                to.getOutputStream().write(chunk, 0, length);
            }
        } catch (IOException oneEndLeft) {
            // Both are closed now.
        }
    }

    private static String text(byte[] chunk, int length) {
        return new String(chunk, 0, length, ISO_8859_1);
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
