package io.raincheck.operations.doctor;

import io.raincheck.platform.SettingException;
import io.raincheck.platform.check.Check;
import io.raincheck.platform.check.Check.Finding;
import io.raincheck.platform.check.Check.Severity;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.core.NestedExceptionUtils;

/** Runs every {@link Check} side by side. One that fails, hangs or cannot even be made is a finding like any other. */
public final class Doctor {
    private static final int PATIENCE_SECONDS = 45;

    public record Result(String subject, List<Finding> findings) {}

    public record Report(boolean healthy, List<Result> checks) {}

    private Doctor() {}

    /** The beans must be lazy, or a server that is down would have stopped the context from starting. */
    public static Report examine(ListableBeanFactory beans) {
        List<CompletableFuture<Result>> running = Arrays.stream(beans.getBeanNamesForType(Check.class))
                .map(name -> start(beans, name))
                .toList();
        List<Result> checked = running.stream().map(CompletableFuture::join).toList();
        List<Result> results = Stream.concat(checked.stream(), Stream.of(settings(beans)))
                .sorted(Comparator.comparing(Result::subject, String.CASE_INSENSITIVE_ORDER))
                .toList();
        return new Report(
                results.stream()
                        .flatMap(result -> result.findings().stream())
                        .noneMatch(finding -> finding.severity() == Severity.FAULT),
                results);
    }

    /** A lazy bean's settings are read only when it is made, and no check needs some of them. */
    private static Result settings(ListableBeanFactory beans) {
        var findings = new ArrayList<Finding>();
        Stream.of(
                        beans.getBeanNamesForAnnotation(ConfigurationProperties.class),
                        beans.getBeanNamesForType(ZoneId.class))
                .flatMap(Arrays::stream)
                .filter(name -> isSetting(beans.getType(name)))
                .forEach(name -> {
                    try {
                        beans.getBean(name);
                    } catch (RuntimeException e) {
                        findings.add(explain(e));
                    }
                });
        return new Result("Settings", findings);
    }

    // Some of Spring's own configurable beans open connections.
    private static boolean isSetting(@Nullable Class<?> type) {
        return type != null && (type.getName().startsWith("io.raincheck.") || ZoneId.class.isAssignableFrom(type));
    }

    private static CompletableFuture<Result> start(ListableBeanFactory beans, String name) {
        Check check;
        try {
            check = beans.getBean(name, Check.class);
        } catch (RuntimeException e) {
            Class<?> type = Objects.requireNonNull(beans.getType(name));
            return CompletableFuture.completedFuture(
                    new Result(type.getSimpleName().replaceFirst("Check$", ""), List.of(explain(e))));
        }
        var silence = new Finding("No answer in " + PATIENCE_SECONDS + " s", "Check its address, and that it is up");
        return CompletableFuture.supplyAsync(check::run, work -> {
                    var thread = new Thread(work, name);
                    thread.setDaemon(true);
                    thread.start();
                })
                .completeOnTimeout(List.of(silence), PATIENCE_SECONDS, TimeUnit.SECONDS)
                .exceptionally(fault -> List.of(explain(fault)))
                .thenApply(findings -> new Result(check.subject(), findings));
    }

    private static Finding explain(Throwable fault) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(fault);
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof BindException unbound && !(root instanceof SettingException)) {
                return new Finding(
                        SettingException.variable(unbound.getName().toString()) + " cannot be read: "
                                + root.getMessage(),
                        "Fix the setting; docs/configuration.md has its form");
            }
        }
        return root instanceof SettingException
                ? new Finding(
                        String.valueOf(root.getMessage()),
                        "Fix the setting (see docs/configuration.md), or start the server that it names")
                : new Finding("The check could not finish: " + root, "Check the address and the account's rights");
    }
}
