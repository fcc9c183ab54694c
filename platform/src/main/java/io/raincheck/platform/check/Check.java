package io.raincheck.platform.check;

import java.util.List;

/** A bean that {@code raincheck doctor} runs. It changes nothing, sends no message and moves no money. */
public interface Check {
    /** What is checked, such as "Redis". */
    String subject();

    /** What is unsafe or broken; empty when all is well. An exception counts as a finding. */
    List<Finding> run();

    /** A fault and how to mend it. */
    record Finding(String problem, String remedy) {}
}
