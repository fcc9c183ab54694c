package io.raincheck.platform.check;

import java.util.List;

/** A bean that {@code raincheck doctor} runs. It changes nothing, sends no message and moves no money. */
public interface Check {
    /** What is checked, such as "Redis". */
    String subject();

    /** What is unsafe or broken; empty when all is well. An exception counts as a finding. */
    List<Finding> run();

    /** Only a fault makes the doctor fail. */
    enum Severity {
        FAULT,
        NOTE
    }

    /** A fault and how to mend it, or something that is merely worth knowing. */
    record Finding(Severity severity, String problem, String remedy) {
        public Finding(String problem, String remedy) {
            this(Severity.FAULT, problem, remedy);
        }

        public static Finding note(String problem, String remedy) {
            return new Finding(Severity.NOTE, problem, remedy);
        }
    }
}
