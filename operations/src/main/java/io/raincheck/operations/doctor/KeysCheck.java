package io.raincheck.operations.doctor;

import io.raincheck.platform.SettingException;
import io.raincheck.platform.access.AccessKeys;
import io.raincheck.platform.access.KeySettings;
import io.raincheck.platform.check.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Looks for access keys that are missing, shared or easy to guess. It never quotes one. */
@Component
record KeysCheck(KeySettings keys) implements Check {
    private static final int MIN_LENGTH = 16;
    private static final int MIN_DIFFERENT_CHARACTERS = 6;
    private static final String MAKE_ONE = "Make a key with: openssl rand -hex 24";

    @Override
    public String subject() {
        return "Keys";
    }

    @Override
    public List<Finding> run() {
        var findings = new ArrayList<Finding>();
        try {
            var unused = new AccessKeys(keys);
        } catch (SettingException e) {
            findings.add(new Finding(String.valueOf(e.getMessage()), "Give each kind a key of its own"));
        }
        new TreeMap<>(Map.of("admin", keys.admin(), "upstream", keys.upstream(), "viewer", keys.viewer()))
                .forEach((kind, given) -> {
                    String variable = SettingException.variable("raincheck.keys." + kind);
                    if (given.stream().anyMatch(KeysCheck::isWeak)) {
                        findings.add(new Finding(variable + " holds a key that is short or easy to guess", MAKE_ONE));
                    } else if (given.stream().allMatch(String::isBlank) && !kind.equals("admin")) {
                        findings.add(Finding.note(
                                variable + " is not set, so such callers would need the admin key", MAKE_ONE));
                    }
                });
        return findings;
    }

    private static boolean isWeak(String key) {
        return !key.isBlank()
                && (key.strip().length() < MIN_LENGTH || key.chars().distinct().count() < MIN_DIFFERENT_CHARACTERS);
    }
}
