package io.raincheck.ledger.audit;

/** Some packets and what they are worth together: fen, coins or pieces. */
public record Sum(long packets, long amount) {
    static final Sum NOTHING = new Sum(0, 0);

    Sum plus(Sum other) {
        return new Sum(packets + other.packets, amount + other.amount);
    }

    @Override
    public String toString() {
        return amount + " in " + packets + " packets";
    }
}
