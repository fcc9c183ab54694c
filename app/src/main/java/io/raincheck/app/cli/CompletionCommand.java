package io.raincheck.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        header = "Print the completion script for bash and zsh.",
        description = "Load it with: source <(raincheck completion)")
public final class CompletionCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Override
    public void run() {
        CommandSpec root = command.root();
        command.commandLine().getOut().println(AutoComplete.bash(root.name(), root.commandLine()));
    }
}
