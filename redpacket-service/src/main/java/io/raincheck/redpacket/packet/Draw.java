package io.raincheck.redpacket.packet;

import io.raincheck.contracts.round.Prize;
import java.util.List;
import java.util.random.RandomGenerator;

/** The packets of some prizes, shuffled together. Packet i has a prize, by its position in the list, and an amount. */
public final class Draw {
    private final List<Prize> prizes;
    private final short[] positions;
    private final long[] amounts;

    public Draw(List<Prize> prizes, RandomGenerator random) {
        this.prizes = prizes;
        int size = prizes.stream().mapToInt(Prize::count).sum();
        this.positions = new short[size];
        this.amounts = new long[size];
        int dealt = 0;
        for (short position = 0; position < prizes.size(); position++) {
            var split = new Split(prizes.get(position), random);
            for (int i = 0; i < prizes.get(position).count(); i++, dealt++) {
                // Fisher-Yates, inside out: the new packet takes a random place, whose holder moves to the end.
                int place = random.nextInt(dealt + 1);
                positions[dealt] = positions[place];
                amounts[dealt] = amounts[place];
                positions[place] = position;
                amounts[place] = split.next();
            }
        }
    }

    public List<Prize> prizes() {
        return prizes;
    }

    public int size() {
        return amounts.length;
    }

    public int position(int packet) {
        return positions[packet];
    }

    public long amount(int packet) {
        return amounts[packet];
    }
}
