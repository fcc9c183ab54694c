package io.raincheck.platform.check;

/** A bean that is present while the doctor runs. Then no topic is created and no schema is migrated. */
public record Inspection() {}
