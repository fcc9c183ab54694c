package io.raincheck.redpacket.pool;

import io.raincheck.redpacket.round.StoredRound;
import java.util.List;

/** What the pool decided for one round's share of a batch. The ledger confirms all of it or none. */
public record Proposal(StoredRound round, List<Decision> decisions) {}
