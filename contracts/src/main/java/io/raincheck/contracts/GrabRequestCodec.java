package io.raincheck.contracts;

import static io.raincheck.contracts.Fields.present;

import io.raincheck.contracts.grab.GrabRequest;
import tools.jackson.core.JsonGenerator;

final class GrabRequestCodec extends Codec<GrabRequest> {
    @Override
    GrabRequest readFields(Fields fields) {
        String roundId = null;
        String userId = null;
        String requestId = null;
        while (fields.next()) {
            switch (fields.name()) {
                case "roundId" -> roundId = fields.text();
                case "userId" -> userId = fields.text();
                case "requestId" -> requestId = fields.text();
                default -> fields.skip();
            }
        }
        return new GrabRequest(present(roundId), present(userId), present(requestId));
    }

    @Override
    void writeFields(GrabRequest request, JsonGenerator json) {
        json.writeStringProperty("roundId", request.roundId());
        json.writeStringProperty("userId", request.userId());
        json.writeStringProperty("requestId", request.requestId());
    }
}
