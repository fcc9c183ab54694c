package io.raincheck.contracts;

import static io.raincheck.contracts.Fields.present;

import io.raincheck.contracts.reminder.ReminderDue;
import java.time.Instant;
import tools.jackson.core.JsonGenerator;

final class ReminderDueCodec extends Codec<ReminderDue> {
    @Override
    ReminderDue readFields(Fields fields) {
        String reminderId = null;
        String saleId = null;
        String openid = null;
        int stage = 0;
        Instant dueAt = null;
        Instant expiresAt = null;
        while (fields.next()) {
            switch (fields.name()) {
                case "reminderId" -> reminderId = fields.text();
                case "saleId" -> saleId = fields.text();
                case "openid" -> openid = fields.text();
                case "stage" -> stage = fields.intValue();
                case "dueAt" -> dueAt = fields.time();
                case "expiresAt" -> expiresAt = fields.time();
                default -> fields.skip();
            }
        }
        return new ReminderDue(
                present(reminderId), present(saleId), present(openid), stage, present(dueAt), present(expiresAt));
    }

    @Override
    void writeFields(ReminderDue due, JsonGenerator json) {
        json.writeStringProperty("reminderId", due.reminderId());
        json.writeStringProperty("saleId", due.saleId());
        json.writeStringProperty("openid", due.openid());
        json.writeNumberProperty("stage", due.stage());
        json.writeName("dueAt").writeString(RecentTimes.format(due.dueAt()));
        json.writeName("expiresAt").writeString(RecentTimes.format(due.expiresAt()));
    }
}
