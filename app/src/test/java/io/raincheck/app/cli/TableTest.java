package io.raincheck.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void alignsChineseTextAndNumbers() {
        var text = new StringWriter();

        new Table("TITLE", "YUAN")
                .row("红包雨", BigDecimal.valueOf(123_456, 2))
                .row("rain", 7L)
                .print(new PrintWriter(text));

        assertThat(text.toString().lines()).containsExactly("TITLE       YUAN", "红包雨  1,234.56", "rain           7");
    }

    @Test
    void aUsersTextCannotSteerTheTerminal() {
        assertThat(Table.text("a\033[2J\nb$1")).isEqualTo("a\\u001b[2J\\u000ab$1");
    }
}
