package io.raincheck.reminders;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.platform.SettingException;
import io.raincheck.platform.text.Phrase;
import io.raincheck.reminders.ReminderSettings.ChannelKind;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Maps a sale to the template's typed fields. Saving a sale and sending its reminder both use it, so they agree. */
@Component
public final class MessageTemplate {
    private static final String SETTING = "raincheck.wechat.fields";
    private static final String USUAL = "thing1={title};time2={startsAt}";
    private static final Pattern BETWEEN_FIELDS = Pattern.compile(";|[,，；\\s]+(?=[a-z_]+\\d+=)");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^}]*)}");
    private static final SaleFacts PLAINEST = new SaleFacts("1", "1", Instant.EPOCH, null, null);
    private static final List<String> PLACEHOLDERS = List.of("title", "startsAt", "saleId");
    private static final DateTimeFormatter MINUTES = DateTimeFormatter.ofPattern("uuuu年M月d日 HH:mm", Locale.ROOT);
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu年M月d日 HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter ASCII = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private record Field(String name, FieldType type, String text) {}

    private final List<Field> fields = new ArrayList<>();
    private final ZoneId zone;
    private final boolean sendsUrl;
    private final boolean sendsPage;

    /** @param mapping such as {@code thing1={title};time2={startsAt}}, which is what an empty one stands for */
    public MessageTemplate(
            @Value("${" + SETTING + ":}") String mapping,
            ZoneId zone,
            ReminderSettings settings,
            @Value("${raincheck.wechat.mini-program-appid:}") String miniProgramAppid) {
        this.sendsUrl = settings.channel() != ChannelKind.MINI_PROGRAM;
        this.sendsPage = settings.channel() != ChannelKind.TEMPLATE || !miniProgramAppid.isEmpty();
        this.zone = zone;
        for (String entry : BETWEEN_FIELDS.split(mapping.isBlank() ? USUAL : mapping, -1)) {
            if (!entry.isBlank()) {
                fields.add(parse(entry.strip()));
            }
        }
        if (fields.isEmpty() || fields.stream().map(Field::name).distinct().count() < fields.size()) {
            throw new SettingException(SETTING, "must name each of the template's fields once, as in " + USUAL);
        }
    }

    /** Throws {@link InvalidValueException}, naming the sale's field, if a value cannot be made to fit. */
    public Message render(SaleFacts sale) {
        Map<String, String> data = new LinkedHashMap<>();
        for (Field field : fields) {
            data.put(field.name(), field.type().fit(fill(field, sale)).orElseThrow(() -> misfit(field)));
        }
        return new Message(data, sendsUrl ? sale.url() : null, sendsPage ? sale.page() : null);
    }

    private Field parse(String entry) {
        String[] parts = entry.split("=", 2);
        FieldType type = FieldType.ofField(parts[0].strip())
                .filter(known -> parts.length == 2)
                .orElseThrow(() -> new SettingException(
                        SETTING, "has '" + entry + "' where a field and its value belong, as in " + USUAL));
        var field = new Field(parts[0].strip(), type, parts[1]);
        if (!PLACEHOLDER.matcher(field.text()).results().allMatch(found -> PLACEHOLDERS.contains(found.group(1)))) {
            throw new SettingException(SETTING, "has '" + entry + "'; the placeholders are " + PLACEHOLDERS);
        }
        boolean variesBySale = field.text().contains("{title}") || field.text().contains("{saleId}");
        if (!variesBySale && type.fit(fill(field, PLAINEST)).isEmpty()) {
            throw new SettingException(SETTING, "has '" + entry + "', but that field takes " + type.takes());
        }
        return field;
    }

    private String fill(Field field, SaleFacts sale) {
        return PLACEHOLDER
                .matcher(field.text())
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group(1)) {
                            case "title" -> sale.title();
                            case "saleId" -> sale.saleId();
                            default -> spell(sale.startsAt(), field.type());
                        }));
    }

    private String spell(Instant time, FieldType type) {
        var local = time.atZone(zone);
        return local.format(type == FieldType.CHARACTER_STRING ? ASCII : local.getSecond() == 0 ? MINUTES : SECONDS);
    }

    private static InvalidValueException misfit(Field field) {
        return Phrase.invalid(
                PLACEHOLDERS.stream()
                        .filter(name -> field.text().contains("{" + name + "}"))
                        .findFirst()
                        .orElse(""),
                "DOES_NOT_FIT",
                field.name(),
                field.type().takes());
    }
}
