package io.raincheck.sandbox.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;

/** A real KRaft broker, with its controller, inside this JVM. It makes no topic unless asked to. */
public final class EmbeddedKafka implements EmbeddedServer {
    private static final String DEFAULTS = """
            process.roles=broker,controller
            node.id=1
            controller.listener.names=CONTROLLER
            inter.broker.listener.name=CLIENT
            listener.security.protocol.map=CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT
            auto.create.topics.enable=false
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            transaction.abort.timed.out.transaction.cleanup.interval.ms=2000
            share.coordinator.state.topic.replication.factor=1
            share.coordinator.state.topic.min.isr=1
            group.initial.rebalance.delay.ms=0
            group.min.session.timeout.ms=2000
            log.cleaner.dedupe.buffer.size=16777216
            num.network.threads=2
            num.io.threads=4
            # After kill -9, the next start waits out this session.
            broker.session.timeout.ms=5000
            broker.heartbeat.interval.ms=500
            """;

    private final Path directory;
    private final int port;
    private final Map<String, String> extraProperties;
    private @Nullable KafkaRaftServer server;

    public EmbeddedKafka(Path directory, int port) {
        this(directory, port, Map.of());
    }

    /** @param extraProperties override the defaults. The listeners are named CLIENT and CONTROLLER. */
    public EmbeddedKafka(Path directory, int port, Map<String, String> extraProperties) {
        this.directory = Directories.create(directory);
        this.port = port;
        this.extraProperties = Map.copyOf(extraProperties);
    }

    @Override
    public synchronized void start() {
        stop();
        Ports.requireFree(port, "Kafka");
        try {
            if (!Files.exists(directory.resolve("meta.properties"))) {
                format();
            }
            server = new KafkaRaftServer(KafkaConfig.fromProps(properties(), false), Time.SYSTEM);
            server.startup();
        } catch (Exception e) {
            stop();
            throw new ServerException("Kafka did not start", e);
        }
    }

    private void format() throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(directory.toString())
                .setMetadataLogDirectory(directory.toString())
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .run();
    }

    private Properties properties() throws IOException {
        String controller = Ports.LOOPBACK + ":" + Ports.free();
        var properties = new Properties();
        properties.load(new StringReader(DEFAULTS));
        properties.setProperty("log.dirs", directory.toString());
        properties.setProperty("listeners", "CLIENT://" + bootstrap() + ",CONTROLLER://" + controller);
        properties.setProperty("advertised.listeners", "CLIENT://" + bootstrap());
        properties.setProperty("controller.quorum.voters", "1@" + controller);
        properties.putAll(extraProperties);
        return properties;
    }

    @Override
    public synchronized void stop() {
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
            server = null;
        }
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public long pid() {
        return ProcessHandle.current().pid();
    }

    public String bootstrap() {
        return Ports.LOOPBACK + ":" + port;
    }
}
