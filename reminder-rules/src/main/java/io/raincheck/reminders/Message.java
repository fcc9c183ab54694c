package io.raincheck.reminders;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A reminder as it is sent: the value of each of the template's fields, and its link or Mini Program page. */
public record Message(
        Map<String, String> data,
        @Nullable String url,
        @Nullable String page) {}
