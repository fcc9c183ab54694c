package io.raincheck.platform.text;

import com.fasterxml.jackson.annotation.JsonValue;
import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.grab.PrizeKind;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.springframework.context.i18n.LocaleContextHolder;

/**
 * Words for a person, in no language yet. In a reply it becomes text in the language that the request asked for.
 *
 * @param code the key of a {@link java.text.MessageFormat} pattern in a module's bundles
 * @param arguments text stays as it is. A phrase, a duration or an enum's constant (key {@code RoundState.OPEN}) is
 *     translated too
 */
public record Phrase(String code, List<Object> arguments) {
    public static Phrase of(String code, Object... arguments) {
        return new Phrase(code, List.of(arguments));
    }

    /** A 400. In its pattern {0} is the field's label (key {@code field.NAME}), so the arguments start at {1}. */
    public static InvalidValueException invalid(String field, String code, Object... arguments) {
        String problem = about("", code, List.of(arguments)).toString().strip();
        return new InvalidValueException(field, problem).coded(code, arguments);
    }

    public static Phrase explaining(InvalidValueException invalid) {
        String label = "field." + invalid.field().replaceAll(".*\\.|\\[\\d+]", "");
        boolean labelled = Messages.find(label, Locale.ENGLISH).isPresent();
        return about(labelled ? of(label) : invalid.field(), invalid.code(), invalid.arguments());
    }

    /** Cash is in fen, and reads in yuan. */
    public static Phrase amount(PrizeKind kind, long amount) {
        return kind == PrizeKind.CASH ? of("amount.cash", BigDecimal.valueOf(amount, 2)) : of("amount.other", amount);
    }

    /** In the language of the request that this thread serves, or else in English. */
    @JsonValue
    public String text() {
        return in(LocaleContextHolder.getLocaleContext() == null ? Locale.ENGLISH : LocaleContextHolder.getLocale());
    }

    public String in(Locale language) {
        Object[] words =
                arguments.stream().map(each -> translated(each, language)).toArray();
        // A value of an open set, such as reason.NEW_ONE, is shown as it came.
        return Messages.find(code, language, words).orElse(code.substring(code.lastIndexOf('.') + 1));
    }

    @Override
    public String toString() {
        return in(Locale.ENGLISH);
    }

    private static Phrase about(Object subject, String code, List<Object> arguments) {
        var all = new ArrayList<>(arguments);
        all.add(0, subject);
        return new Phrase(code, all);
    }

    private static Object translated(Object argument, Locale language) {
        if (argument instanceof Phrase phrase) {
            return phrase.in(language);
        }
        if (argument instanceof Enum<?> constant) {
            String key = constant.getDeclaringClass().getSimpleName() + "." + constant.name();
            return Messages.find(key, language).orElse(constant.name());
        }
        if (argument instanceof Duration span) {
            return roughly(span).in(language);
        }
        if (argument instanceof Collection<?> items) {
            return items.stream().map(String::valueOf).collect(Collectors.joining(", "));
        }
        return argument;
    }

    private static Phrase roughly(Duration span) {
        if (span.toHours() >= 2) {
            return of("duration.hours", span.toHours());
        }
        return span.toMinutes() >= 2
                ? of("duration.minutes", span.toMinutes())
                : of("duration.seconds", span.toSeconds());
    }
}
