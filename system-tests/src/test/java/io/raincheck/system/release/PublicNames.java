package io.raincheck.system.release;

import io.raincheck.app.Raincheck;
import io.raincheck.system.harness.Checkout;
import io.raincheck.system.harness.Settings;
import io.raincheck.system.operator.ApiDocuments;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/**
 * Every name that another program can depend on, one to a line. Commands and settings are read from the code. The rest
 * comes from documents that {@code ApiDocumentsTest} and {@code MonitoringFilesTest} hold against a running system.
 */
final class PublicNames {
    private final ApiDocuments documents = new ApiDocuments();
    private final SortedSet<String> names = new TreeSet<>();

    private PublicNames() {}

    static SortedSet<String> ofThisBuild() {
        var all = new PublicNames();
        all.documents.openApi.required("paths").forEachEntry(all::addPath);
        all.documents.asyncApi.required("channels").forEach(all::addTopic);
        all.documents.schemas.required("$defs").forEachEntry(all::addSchema);
        all.addCommand("raincheck", Raincheck.commandLine());
        Settings.variables().forEach(variable -> all.add("setting", variable));
        // The page also has the variables that no settings class binds, such as those of the client commands.
        all.addFromPage("documented-setting", "configuration", "RAINCHECK_[A-Z_]*[A-Z]");
        all.addFromPage("metric", "monitoring", "(?<=`)raincheck_\\w+(?=`)");
        return all.names;
    }

    private void addPath(String path, JsonNode item) {
        item.forEachEntry((method, operation) -> {
            if (!method.equals("parameters")) {
                addRoute(method.toUpperCase(Locale.ROOT) + " " + path.replaceAll("\\{\\w+}", "{}"), operation);
            }
        });
    }

    private void addRoute(String route, JsonNode operation) {
        operation
                .path("parameters")
                .valueStream()
                .map(documents::resolved)
                .filter(parameter -> !parameter.required("in").asString().equals("path"))
                .forEach(parameter -> add(
                        "route",
                        route,
                        "takes",
                        "?" + parameter.required("name").asString()));
        operation
                .path("requestBody")
                .findValues("schema")
                .forEach(schema -> add("route", route, "takes", typeOf(schema)));
        operation.required("responses").forEachEntry((status, response) -> {
            JsonNode schema = response.findValue("schema");
            if (!status.equals("default")) {
                add("route", route, "answers", schema == null ? status : status + " " + typeOf(schema));
            }
        });
        operation
                .path("security")
                .valueStream()
                .flatMap(scheme -> scheme.propertyNames().stream())
                .filter(key -> !key.equals("admin"))
                .forEach(key -> add("route", route, "allows", key));
    }

    private void addTopic(JsonNode channel) {
        add("topic", channel.required("address").asString(), typeOf(channel.findValue("payload")));
    }

    private void addSchema(String name, JsonNode schema) {
        schema.path("enum").forEach(value -> add("value", name, value.asString()));
        schema.path("properties").forEachEntry((field, definition) -> {
            add("field", name + "." + field, typeOf(definition));
            addSchema(name + "." + field, definition);
        });
        if (schema.has("items")) {
            addSchema(name + "[]", schema.get("items"));
        }
    }

    private static String typeOf(JsonNode schema) {
        if (schema.has("$ref")) {
            return schema.get("$ref").asString().replaceAll(".*/", "");
        }
        return schema.has("items")
                ? typeOf(schema.get("items")) + "[]"
                : schema.path("type").asString("any");
    }

    private void addCommand(String name, CommandLine command) {
        add("command", name);
        for (var option : command.getCommandSpec().options()) {
            if (!option.inherited()) {
                for (String flag : option.names()) {
                    add("command", name, flag);
                }
            }
        }
        command.getSubcommands().forEach((word, subcommand) -> addCommand(name + " " + word, subcommand));
    }

    private void addFromPage(String kind, String page, String pattern) {
        Pattern.compile(pattern)
                .matcher(Checkout.read("docs/" + page + ".md"))
                .results()
                .forEach(found -> add(kind, found.group()));
    }

    private void add(String... words) {
        names.add(String.join(" ", words));
    }
}
