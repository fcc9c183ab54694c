package io.raincheck.ledger.audit;

import java.util.List;

/**
 * The state of the books at one moment.
 *
 * @param differenceCount all differences, also those beyond what {@code differences} lists
 * @param notes what could not be checked yet, or any more
 */
public record AuditReport(
        boolean balanced,
        List<Account> accounts,
        long differenceCount,
        List<Difference> differences,
        List<String> notes) {}
