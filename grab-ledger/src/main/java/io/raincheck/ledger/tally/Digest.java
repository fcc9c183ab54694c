package io.raincheck.ledger.tally;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.round.Round;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * All that statistics need of an admitted result: 29 bytes for a loss. The bytes are stored, so their layout and
 * the hash must stay as they are.
 *
 * @param request a hash of the user's and the request's id
 * @param rank the outcome's place in {@link #OUTCOMES}
 * @param second when the request arrived, in seconds since 1970
 */
public record Digest(
        long request,
        long user,
        int rank,
        long second,
        long decidedAtMillis,
        @Nullable Win win) {
    /** Of two answers to one request the later in this list counts, so the order of arrival does not matter. */
    static final List<Outcome> OUTCOMES = List.of(Outcome.MISSED, Outcome.SOLD_OUT, Outcome.CAPPED, Outcome.WON);

    static final int WON = OUTCOMES.indexOf(Outcome.WON);

    private static final int LOSS_BYTES = 29;
    private static final int WIN_BYTES = LOSS_BYTES + 17;

    /** The packet of a win. */
    public record Win(int packet, long amount, boolean cash, String prizeId, String userId) {
        /** Of two equal amounts, the lower packet number is the luckier. */
        boolean isLuckierThan(@Nullable Win other) {
            return other == null || amount > other.amount || (amount == other.amount && packet < other.packet);
        }
    }

    /** Digests an admitted result. */
    public static Digest of(GrabResult result) {
        Packet packet = result.outcome() == Outcome.WON ? result.packet() : null;
        return new Digest(
                hash(result.userId() + Ids.SEPARATOR + result.requestId()),
                hash(result.userId()),
                OUTCOMES.indexOf(result.outcome()),
                result.requestedAt().getEpochSecond(),
                result.decidedAt().toEpochMilli(),
                packet == null
                        ? null
                        : new Win(
                                packet.number(),
                                packet.amount(),
                                packet.kind() == PrizeKind.CASH,
                                packet.prizeId(),
                                result.userId()));
    }

    /** Reads the next of some digests that were written one after another. */
    public static Digest read(ByteBuffer in) {
        int rank = in.get();
        return new Digest(
                in.getLong(),
                in.getLong(),
                rank,
                Integer.toUnsignedLong(in.getInt()),
                in.getLong(),
                rank == WON ? new Win(in.getInt(), in.getLong(), in.get() == 1, text(in), text(in)) : null);
    }

    /** Which of so many tasks counts this user. It goes by bits that neither the sets nor the sample of users use. */
    public int task(int tasks) {
        return ((int) user >>> 12) % tasks;
    }

    /** False for a win of a prize that the round lacks, or of more than the prize's whole budget. */
    public boolean isPossibleIn(Round round) {
        return win == null
                || round.budget().stream()
                        .anyMatch(prize -> prize.id().equals(win.prizeId()) && win.amount() <= prize.amount());
    }

    public byte[] toBytes() {
        if (win == null) {
            return start(LOSS_BYTES).array();
        }
        byte[] prizeId = win.prizeId().getBytes(UTF_8);
        byte[] userId = win.userId().getBytes(UTF_8);
        return start(WIN_BYTES + prizeId.length + userId.length)
                .putInt(win.packet())
                .putLong(win.amount())
                .put((byte) (win.cash() ? 1 : 0))
                .putShort((short) prizeId.length)
                .put(prizeId)
                .putShort((short) userId.length)
                .put(userId)
                .array();
    }

    private ByteBuffer start(int size) {
        return ByteBuffer.allocate(size)
                .put((byte) rank)
                .putLong(request)
                .putLong(user)
                .putInt((int) second)
                .putLong(decidedAtMillis);
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getShort()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }

    private static long hash(String text) {
        return MurmurHash3.hash128x64(text.getBytes(UTF_8))[0];
    }
}
