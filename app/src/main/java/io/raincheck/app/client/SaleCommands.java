package io.raincheck.app.client;

import static io.raincheck.app.client.Api.path;
import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import io.raincheck.app.cli.Table;
import io.raincheck.contracts.Json;
import io.raincheck.contracts.reminder.ImportLimit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "sale", header = "Define sales, import subscribers and follow their reminders.")
public final class SaleCommands extends ClientCommand {
    private final SaleText shown = new SaleText(this);

    @Command(name = "apply", header = "Define or move sales from YAML or JSON files.")
    void apply(@Mixin ApplyOptions options) {
        options.apply(
                this,
                new ApplyOptions.Kind("saleId", "/sales/{}", id -> path("/sales/{}/preview", id)),
                shown::applied);
    }

    @Command(name = "list", header = "List the sales.")
    void list() {
        printList(
                items("/sales"),
                new Table("SALE", "STATE", "STARTS", "SUBSCRIBERS", "WARNINGS", "TITLE"),
                sale -> Cells.of(
                        text(sale, "saleId"),
                        text(sale, "state"),
                        time(sale.path("startsAt")),
                        count(sale, "subscribers"),
                        sale.path("warnings").size(),
                        text(sale, "title")));
    }

    @Command(name = "show", header = "Show a sale, its message, and how far each reminder has come.")
    void show(@Parameters(paramLabel = "SALE") String id) {
        ObjectNode all = Json.MAPPER.createObjectNode();
        all.set("sale", api().get(path("/sales/{}", id)));
        all.set("progress", items(path("/sales/{}/progress", id)));
        print(all, shown::whole);
    }

    @Command(name = "cancel", header = "Call a sale off, with the reminders that are not yet sent.")
    void cancel(@Parameters(paramLabel = "SALE") String id) {
        print(
                api().send("POST", path("/sales/{}/cancel", id)),
                sale -> out().println(id + " is " + text(sale, "state")));
    }

    @Command(
            name = "import",
            header = "Subscribe the openids in a CSV or xlsx file.",
            description = "Importing twice adds nothing. If a line is rejected, the others are still imported and the"
                    + " exit code is 1.")
    int importSubscribers(
            @Parameters(paramLabel = "SALE") String id,
            @Parameters(paramLabel = "FILE") Path file,
            @Option(names = "--column", paramLabel = "NAME", description = "Where the openids are, if it is unclear.")
                    @Nullable
                    String column,
            @Option(names = "--sheet", paramLabel = "NAME", description = "Which sheet of a workbook.") @Nullable
                    String sheet) {
        JsonNode report;
        try (InputStream in = Files.newInputStream(file)) {
            // The API hangs up on more, so its reason would never be read.
            if (!Files.isRegularFile(file) || Files.size(file) > ImportLimit.MAX_BYTES) {
                throw new ClientFailure(
                        ClientFailure.BAD_INPUT, file + " must be a file of at most " + ImportLimit.MAX_MIB + " MiB");
            }
            // A wrong key or id is named before the upload, which it would cut off.
            api().get(path("/sales/{}/subscriptions?limit=1", id));
            String route = path("/sales/{}/subscriptions?column={}&sheet={}", id, column, sheet);
            report = api().send("POST", route, in, Files.size(file)).json();
        } catch (IOException e) {
            throw DefinitionFile.unreadable(file, e);
        }
        print(report, shown::imported);
        return count(report, "rejectedCount") == 0 ? 0 : ClientFailure.REFUSED;
    }

    @Command(name = "test-send", header = "Send a sale's message to one user, now.")
    int testSend(@Parameters(paramLabel = "SALE") String id, @Parameters(paramLabel = "OPENID") String openid) {
        byte[] body = Json.MAPPER.writeValueAsBytes(Map.of("openid", openid));
        JsonNode result =
                api().send("POST", path("/sales/{}/test-send", id), body).json();
        print(
                result,
                sent -> new Table()
                        .row(text(sent, "state"), text(sent, "reason"), text(sent, "code"), text(sent, "detail"))
                        .print(out()));
        return text(result, "state").equals("SENT") ? 0 : ClientFailure.REFUSED;
    }
}
