package io.raincheck.app.books;

import picocli.CommandLine.Command;

/** Groups the commands on statistics. */
@Command(name = "stats", header = "Work on the statistics of rounds.", subcommands = RebuildCommand.class)
public final class StatsCommand {}
