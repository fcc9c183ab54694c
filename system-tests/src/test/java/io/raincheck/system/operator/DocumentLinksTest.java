package io.raincheck.system.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.system.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DocumentLinksTest {
    private static final Pattern LINK_TO_A_FILE = Pattern.compile("]\\(([^):#]+)[)#]");

    @Test
    void everyLinkToAFileLeadsToOne() throws IOException {
        for (Path folder : new Path[] {Checkout.ROOT, Checkout.ROOT.resolve("docs")}) {
            try (var pages = Files.newDirectoryStream(folder, "*.md")) {
                for (Path page : pages) {
                    LINK_TO_A_FILE
                            .matcher(Files.readString(page))
                            .results()
                            .forEach(link -> assertThat(folder.resolve(link.group(1)))
                                    .as("a link in %s", page)
                                    .exists());
                }
            }
        }
    }
}
