package io.raincheck.contracts;

import static io.raincheck.contracts.Fields.present;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;

final class GrabResultCodec extends Codec<GrabResult> {
    private static final Map<String, Outcome> OUTCOMES = byName(Outcome.values());
    private static final Map<String, PrizeKind> KINDS = byName(PrizeKind.values());

    // Every result has these names, so they are encoded once.
    private static final SerializedString ROUND_ID = new SerializedString("roundId");
    private static final SerializedString USER_ID = new SerializedString("userId");
    private static final SerializedString REQUEST_ID = new SerializedString("requestId");
    private static final SerializedString OUTCOME = new SerializedString("outcome");
    private static final SerializedString REPEAT = new SerializedString("repeat");
    private static final SerializedString REQUESTED_AT = new SerializedString("requestedAt");
    private static final SerializedString DECIDED_AT = new SerializedString("decidedAt");

    @Override
    GrabResult readFields(Fields fields) {
        String roundId = null;
        String userId = null;
        String requestId = null;
        Outcome outcome = null;
        boolean repeat = false;
        Packet packet = null;
        Instant requestedAt = null;
        Instant decidedAt = null;
        while (fields.next()) {
            switch (fields.name()) {
                case "roundId" -> roundId = fields.text();
                case "userId" -> userId = fields.text();
                case "requestId" -> requestId = fields.text();
                case "outcome" -> outcome = fields.oneOf(OUTCOMES);
                case "repeat" -> repeat = fields.booleanValue();
                case "packet" -> packet = readPacket(fields.object());
                case "requestedAt" -> requestedAt = fields.time();
                case "decidedAt" -> decidedAt = fields.time();
                default -> fields.skip();
            }
        }
        return new GrabResult(
                present(roundId),
                present(userId),
                present(requestId),
                present(outcome),
                repeat,
                packet,
                present(requestedAt),
                present(decidedAt));
    }

    private static Packet readPacket(Fields fields) {
        int number = 0;
        String prizeId = null;
        PrizeKind kind = null;
        long amount = 0;
        String sku = null;
        while (fields.next()) {
            switch (fields.name()) {
                case "number" -> number = fields.intValue();
                case "prizeId" -> prizeId = fields.text();
                case "kind" -> kind = fields.oneOf(KINDS);
                case "amount" -> amount = fields.longValue();
                case "sku" -> sku = fields.text();
                default -> fields.skip();
            }
        }
        return new Packet(number, present(prizeId), present(kind), amount, sku);
    }

    @Override
    void writeFields(GrabResult result, JsonGenerator json) {
        json.writeName(ROUND_ID).writeString(result.roundId());
        json.writeName(USER_ID).writeString(result.userId());
        json.writeName(REQUEST_ID).writeString(result.requestId());
        json.writeName(OUTCOME).writeString(result.outcome().name());
        json.writeName(REPEAT).writeBoolean(result.repeat());
        if (result.packet() != null) {
            writePacket(result.packet(), json);
        }
        json.writeName(REQUESTED_AT).writeString(RecentTimes.format(result.requestedAt()));
        json.writeName(DECIDED_AT).writeString(RecentTimes.format(result.decidedAt()));
    }

    private static void writePacket(Packet packet, JsonGenerator json) {
        json.writeObjectPropertyStart("packet");
        json.writeNumberProperty("number", packet.number());
        json.writeStringProperty("prizeId", packet.prizeId());
        json.writeStringProperty("kind", packet.kind().name());
        json.writeNumberProperty("amount", packet.amount());
        if (packet.sku() != null) {
            json.writeStringProperty("sku", packet.sku());
        }
        json.writeEndObject();
    }

    private static <E extends Enum<E>> Map<String, E> byName(E[] values) {
        return Arrays.stream(values).collect(Collectors.toUnmodifiableMap(Enum::name, value -> value));
    }
}
