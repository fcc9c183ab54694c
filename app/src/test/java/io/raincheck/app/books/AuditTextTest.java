package io.raincheck.app.books;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.ledger.audit.AuditReport;
import io.raincheck.ledger.audit.Difference;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuditTextTest {
    @Test
    void textFromARecordCannotBeginALine() {
        var difference = new Difference("results", "rain", "sku\nThe books balance.");
        var out = new StringWriter();

        AuditText.print(new AuditReport(false, List.of(), 1, List.of(difference), List.of()), new PrintWriter(out));

        assertThat(out.toString().lines()).hasSize(2).last().isEqualTo("The books do not balance. Differences: 1.");
    }
}
