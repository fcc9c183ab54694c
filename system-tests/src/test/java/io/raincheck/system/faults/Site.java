package io.raincheck.system.faults;

import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.servers.Directories;
import io.raincheck.sandbox.servers.EmbeddedKafka;
import io.raincheck.sandbox.servers.EmbeddedPostgres;
import io.raincheck.sandbox.servers.Ports;
import io.raincheck.system.harness.Installation;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** All that the run may break: servers of its own, the links by which Raincheck reaches them, and the processes. */
final class Site implements AutoCloseable {
    private static final String DATABASE = "faults";

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Thread cleanUp = new Thread(this::closeAll, "fault-site");
    private final List<Job> jobs;

    final EmbeddedKafka broker;
    final Link brokerLink;
    final EmbeddedPostgres postgres;
    final Link postgresLink;
    final RedisServers redis;
    final Installation installation;
    final WatchedWallet wallet;
    final Crew crew;
    final Groups groups;

    /** The clients' own way to the broker, which is never cut. */
    final TopicClient kafka;

    Site(List<Set<Job>> layout, Map<String, String> settings) {
        this(layout, settings, RedisPair::new);
    }

    /** @param layout the jobs that share a process */
    Site(List<Set<Job>> layout, Map<String, String> settings, Function<Path, RedisServers> redisIn) {
        Runtime.getRuntime().addShutdownHook(cleanUp);
        jobs = layout.stream().flatMap(Set::stream).toList();
        Path directory = Directories.temporary();
        opened.push(() -> Directories.delete(directory));

        int servicesPort = Ports.free();
        brokerLink = own(new Link(servicesPort));
        broker = own(broker(directory.resolve("kafka"), servicesPort, brokerLink.port()));
        broker.start();
        postgres = own(new EmbeddedPostgres(directory.resolve("postgres"), Ports.free()));
        postgresLink = own(new Link(postgres.port()));
        postgres.start();
        redis = own(redisIn.apply(directory));
        redis.start();

        var variables = new HashMap<>(settings);
        variables.put("RAINCHECK_KAFKA_BOOTSTRAP", address(brokerLink.port()));
        variables.put(
                "RAINCHECK_POSTGRES_URL",
                databaseUrl().replace(address(postgres.port()), address(postgresLink.port())));
        variables.putAll(redis.environment());
        installation = own(new Installation(variables));
        wallet = new WatchedWallet(installation.wallet());
        kafka = own(new TopicClient(broker.bootstrap()));
        groups = new Groups(own(kafka.admin()), installation.topics().prefix());
        crew = new Crew(installation, layout, directory);
        crew.start();
        awaitWhole();
    }

    void awaitWhole() {
        jobs.forEach(groups::awaitWhole);
    }

    String databaseUrl() {
        return postgres.database(DATABASE);
    }

    private static EmbeddedKafka broker(Path directory, int servicesPort, int linkPort) {
        int port = Ports.free();
        String client = "CLIENT://" + address(port);
        String controller = address(Ports.free());
        return new EmbeddedKafka(
                directory,
                port,
                Map.of(
                        "listeners", client + ",SERVICES://" + address(servicesPort) + ",CONTROLLER://" + controller,
                        "advertised.listeners", client + ",SERVICES://" + address(linkPort),
                        "listener.security.protocol.map", "CLIENT:PLAINTEXT,SERVICES:PLAINTEXT,CONTROLLER:PLAINTEXT",
                        "controller.quorum.voters", "1@" + controller,
                        // Or a busy machine has the controller fence the broker.
                        "broker.session.timeout.ms", "30000"));
    }

    private static String address(int port) {
        return Ports.LOOPBACK + ":" + port;
    }

    private <T extends AutoCloseable> T own(T part) {
        opened.push(part);
        return part;
    }

    @Override
    public void close() {
        closeAll();
        Runtime.getRuntime().removeShutdownHook(cleanUp);
    }

    private synchronized void closeAll() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                System.err.println("A part of the fault run did not stop: " + e);
            }
        }
    }
}
