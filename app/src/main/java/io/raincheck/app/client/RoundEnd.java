package io.raincheck.app.client;

import static io.raincheck.app.client.Cells.text;

import io.raincheck.platform.web.Times;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Refuses a round that is over before it is stored, as the API will. A preview has no id, and so cannot tell. */
record RoundEnd(Function<String, JsonNode> get) {
    /** Takes a definition whose preview has passed. */
    void check(Definition round) {
        JsonNode server = get.apply("/whoami");
        Instant end = Times.parse(text(round.fields(), "endsAt"), ZoneId.of(text(server, "zone")));
        if (!end.isAfter(Instant.parse(text(server, "now"))) && !isStored(round.id(), end)) {
            throw new ClientFailure(ClientFailure.BAD_INPUT, "endsAt is in the past");
        }
    }

    // The file of a round that has run may be applied again.
    private boolean isStored(String id, Instant end) {
        try {
            return Instant.parse(text(get.apply(Api.path("/rounds/{}", id)), "endsAt"))
                    .equals(end);
        } catch (ClientFailure e) {
            if (e.getExitCode() == ClientFailure.NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }
}
