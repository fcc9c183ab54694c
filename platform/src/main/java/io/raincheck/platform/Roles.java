package io.raincheck.platform;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The services whose workers this process runs. Every process serves the whole API regardless. */
public record Roles(Set<Role> running) {
    public static Roles named(List<String> names) {
        var running = EnumSet.noneOf(Role.class);
        for (String name : names) {
            switch (name.strip()) {
                case "all" -> running.addAll(EnumSet.allOf(Role.class));
                case "none" -> {}
                default -> running.add(role(name.strip()));
            }
        }
        return new Roles(running);
    }

    private static Role role(String name) {
        return Arrays.stream(Role.values())
                .filter(role -> role.id().equals(name))
                .findFirst()
                .orElseThrow(() -> new SettingException(
                        "raincheck.roles",
                        "(--roles) takes all, none, or some of "
                                + Arrays.stream(Role.values()).map(Role::id).toList() + ", not " + name));
    }

    public boolean runs(Role role) {
        return running.contains(role);
    }
}
