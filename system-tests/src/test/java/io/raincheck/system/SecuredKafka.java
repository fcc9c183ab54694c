package io.raincheck.system;

import io.raincheck.sandbox.servers.EmbeddedKafka;
import io.raincheck.sandbox.servers.Ports;
import io.raincheck.system.harness.Checkout;
import io.raincheck.system.harness.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real broker that takes only clients who speak TLS and give a password. */
final class SecuredKafka implements AutoCloseable {
    static final String PASSWORD = "kafka-password-0123";

    private static final String STORE_PASSWORD = "store-password";

    private final Path certificate;
    private final EmbeddedKafka broker;

    SecuredKafka(Path directory) {
        Path keys = directory.resolve("broker.p12");
        certificate = directory.resolve("broker.pem");
        keytool(keys, "-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:127.0.0.1");
        keytool(keys, "-exportcert", "-rfc", "-file", certificate.toString());
        broker = new EmbeddedKafka(
                directory.resolve("data"),
                Ports.free(),
                Map.of(
                        "listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT",
                        "sasl.enabled.mechanisms", "PLAIN",
                        "sasl.mechanism.inter.broker.protocol", "PLAIN",
                        "listener.name.client.plain.sasl.jaas.config",
                                login(PASSWORD).replace(";", " user_raincheck=\"" + PASSWORD + "\";"),
                        "ssl.keystore.type", "PKCS12",
                        "ssl.keystore.location", keys.toString(),
                        "ssl.keystore.password", STORE_PASSWORD,
                        "ssl.truststore.type", "PEM",
                        "ssl.truststore.location", certificate.toString()));
        broker.start();
    }

    /** The variables that docs/deployment.md gives. */
    Map<String, String> environment(String password) {
        return Map.of(
                "RAINCHECK_KAFKA_BOOTSTRAP",
                broker.bootstrap(),
                "RAINCHECK_KAFKA_PROPERTIES_SECURITY_PROTOCOL",
                "SASL_SSL",
                "RAINCHECK_KAFKA_PROPERTIES_SASL_MECHANISM",
                "PLAIN",
                "RAINCHECK_KAFKA_PROPERTIES_SASL_JAAS_CONFIG",
                login(password),
                "RAINCHECK_KAFKA_PROPERTIES_SSL_TRUSTSTORE_TYPE",
                "PEM",
                "RAINCHECK_KAFKA_PROPERTIES_SSL_TRUSTSTORE_LOCATION",
                certificate.toString());
    }

    private static String login(String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"raincheck\" password=\""
                + password + "\";";
    }

    private static void keytool(Path keys, String... arguments) {
        var command = new ArrayList<>(List.of(Checkout.jdkTool("keytool")));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-alias", "broker", "-keystore", keys.toString(), "-storepass", STORE_PASSWORD));
        Program.start("keytool", Map.of(), command).awaitExit(0);
    }

    @Override
    public void close() {
        broker.close();
    }
}
