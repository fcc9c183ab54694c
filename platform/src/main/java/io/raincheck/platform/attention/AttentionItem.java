package io.raincheck.platform.attention;

import io.raincheck.platform.text.Phrase;
import org.jspecify.annotations.Nullable;

/**
 * Something that a person should look at. The viewer key reads it too, so only {@code note} may tell of a user.
 *
 * @param title of the round or sale that it concerns
 * @param note another system's own words, such as the wallet's
 */
public record AttentionItem(
        String code,
        Severity severity,
        Phrase detail,
        @Nullable String roundId,
        @Nullable String saleId,
        @Nullable String title,
        @Nullable String topic,
        @Nullable String note) {

    /** The worst first. An error means that work is held up now, and makes {@code raincheck status} fail. */
    public enum Severity {
        ERROR,
        WARNING
    }

    public static AttentionItem error(String code, Object... arguments) {
        return of(Severity.ERROR, Phrase.of(code, arguments));
    }

    public static AttentionItem warning(String code, Object... arguments) {
        return of(Severity.WARNING, Phrase.of(code, arguments));
    }

    public static AttentionItem of(Severity severity, Phrase detail) {
        return new AttentionItem(detail.code(), severity, detail, null, null, null, null, null);
    }

    public AttentionItem aboutRound(String id, String roundTitle) {
        return new AttentionItem(code, severity, detail, id, saleId, roundTitle, topic, note);
    }

    public AttentionItem aboutSale(String id, String saleTitle) {
        return new AttentionItem(code, severity, detail, roundId, id, saleTitle, topic, note);
    }

    public AttentionItem aboutTopic(String name) {
        return new AttentionItem(code, severity, detail, roundId, saleId, title, name, note);
    }

    public AttentionItem withNote(@Nullable String words) {
        return new AttentionItem(code, severity, detail, roundId, saleId, title, topic, words);
    }
}
