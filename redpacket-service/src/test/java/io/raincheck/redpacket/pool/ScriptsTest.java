package io.raincheck.redpacket.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class ScriptsTest {
    private static final Pattern OTHER_CALL = Pattern.compile("redis\\.p?call\\((?!'INFO'|'[A-Z]+', KEYS\\[\\d]).*");

    /** The proxies in front of some hosted clusters refuse any other script. */
    @Test
    void everyScriptNamesItsKeysLiterally() throws IOException {
        Resource[] scripts = new PathMatchingResourcePatternResolver().getResources("classpath*:io/raincheck/**/*.lua");
        assertThat(scripts).hasSizeGreaterThan(5);
        for (Resource script : scripts) {
            assertThat(script.getContentAsString(UTF_8)).contains("-- KEYS:").doesNotContainPattern(OTHER_CALL);
        }
    }
}
