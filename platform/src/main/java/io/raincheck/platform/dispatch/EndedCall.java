package io.raincheck.platform.dispatch;

/** A call with its outcome. A probe is a call that was made to learn whether a pause can end. */
public record EndedCall<C, O>(C call, O outcome, boolean probe) {}
