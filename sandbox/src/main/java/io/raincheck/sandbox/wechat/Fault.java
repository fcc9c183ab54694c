package io.raincheck.sandbox.wechat;

/** A way for one send to go wrong. The gateway answers HTTP 500 where WeChat answers -1. */
public enum Fault {
    DELIVER_THEN_DROP(true),
    DELIVER_THEN_BUSY(true),
    /** Delivers at once and answers after {@link Switches#slowReply}. */
    SLOW_REPLY(true),
    /** Hangs up without delivering. */
    DROP(false),
    /** Answers -1 without delivering. */
    BUSY(false),
    HTML_502(false),
    /** Answers 40037 although the template exists. */
    BRIEF_BAD_TEMPLATE(false),
    /** Answers 43117, or 43108 for a Mini Program. */
    USER_TOO_FREQUENT(false),
    /** Revokes every token, this call's included. */
    REVOKE_TOKEN(false),
    NONE(true);

    final boolean delivers;

    Fault(boolean delivers) {
        this.delivers = delivers;
    }
}
