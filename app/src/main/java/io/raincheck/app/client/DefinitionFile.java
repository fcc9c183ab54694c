package io.raincheck.app.client;

import static io.raincheck.app.client.ClientFailure.BAD_INPUT;

import io.raincheck.app.cli.Table;
import io.raincheck.contracts.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the objects in a JSON or YAML file: one, a list of them, or several one after another. */
final class DefinitionFile {
    private static final int MAX_BYTES = 4 * 1024 * 1024;
    private static final int MAX_ALIASES = 1_000;
    private static final String SAVE_AS_UTF_8 = "is not UTF-8. Save it as UTF-8, not as GBK or ANSI";

    private DefinitionFile() {}

    static List<ObjectNode> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw tooLarge();
            }
            boolean isJson = file.toString().toLowerCase(Locale.ROOT).matches(".*\\.(json[cl]?|ndjson)");
            return objects(json(isJson ? bytes : yamlAsJson(bytes)));
        } catch (IOException e) {
            throw unreadable(file, e);
        } catch (ClientFailure e) {
            throw e.in(file.toString());
        }
    }

    static ClientFailure unreadable(Path file, IOException fault) {
        return new ClientFailure(BAD_INPUT, Files.exists(file) ? "cannot be read: " + fault : "there is no such file")
                .in(file.toString());
    }

    private static List<ObjectNode> objects(List<JsonNode> documents) {
        List<JsonNode> values = flattened(flattened(documents));
        if (values.isEmpty()) {
            throw new ClientFailure(BAD_INPUT, "is empty");
        }
        if (!values.stream().allMatch(JsonNode::isObject)) {
            throw new ClientFailure(BAD_INPUT, "must hold fields such as 'title: ...', or a list of such objects");
        }
        return values.stream().map(ObjectNode.class::cast).toList();
    }

    private static List<JsonNode> flattened(List<JsonNode> values) {
        return values.stream()
                .flatMap(value -> (value.isArray() ? value.values() : List.of(value)).stream())
                .filter(value -> !value.isNull())
                .toList();
    }

    private static List<JsonNode> json(byte[] bytes) {
        var reader = Json.MAPPER
                .reader()
                .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        var values = new ArrayList<JsonNode>();
        try (JsonParser parser = reader.createParser(bytes)) {
            while (parser.nextToken() != null) {
                values.add(reader.readTree(parser));
            }
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + " ";
            String problem = Table.text(e.getOriginalMessage());
            throw new ClientFailure(
                    BAD_INPUT, line + (problem.contains("UTF-8") ? SAVE_AS_UTF_8 : "is not valid JSON: " + problem));
        }
        return values;
    }

    private static byte[] yamlAsJson(byte[] bytes) {
        var options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setCodePointLimit(MAX_BYTES);
        options.setMaxAliasesForCollections(MAX_ALIASES);
        var unused = new DumperOptions();
        var yaml = new Yaml(new SafeConstructor(options), new Representer(unused), unused, options, new AsTyped());
        try {
            var documents = new ArrayList<Object>();
            yaml.loadAll(new ByteArrayInputStream(bytes)).forEach(documents::add);
            var json = new Capped();
            Json.MAPPER.writeValue(json, documents);
            return json.toByteArray();
        } catch (MarkedYAMLException e) {
            throw new ClientFailure(
                    BAD_INPUT,
                    "line " + (e.getProblemMark().getLine() + 1) + " is not valid YAML: " + Table.text(e.getProblem()));
        } catch (YAMLException e) {
            throw new ClientFailure(
                    BAD_INPUT,
                    e.getCause() instanceof CharacterCodingException
                            ? SAVE_AS_UTF_8
                            : "is not valid YAML: " + Table.text(String.valueOf(e.getMessage())));
        } catch (JacksonException e) {
            throw e.getCause() instanceof ClientFailure tooLarge
                    ? tooLarge
                    : new ClientFailure(BAD_INPUT, "cannot be sent as JSON: " + e.getOriginalMessage());
        }
    }

    private static ClientFailure tooLarge() {
        return new ClientFailure(BAD_INPUT, "comes to over 4 MiB; split it");
    }

    /**
     * Leaves every value as it was typed, for the API to read by its field's type. YAML's own guesses would make a
     * number of the title 11.11, an 8 of the count 010, and UTC of a time without an offset.
     */
    private static final class AsTyped extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
        }
    }

    /** A small file can repeat an anchor into a huge one. */
    private static final class Capped extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (size() + length > MAX_BYTES) {
                throw tooLarge();
            }
            super.write(bytes, offset, length);
        }
    }
}
