package io.raincheck.ledger.stats;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.CompactionStyle;
import org.rocksdb.Options;

/** Makes RocksDB give disk space back soon after a journal is deleted; by default that waits for 16 MiB more writes. */
public final class JournalTuning implements RocksDBConfigSetter {
    private static final long WRITE_BUFFER_BYTES = 1 << 20;

    @Override
    public void setConfig(String store, Options options, Map<String, Object> config) {
        options.setCompactionStyle(CompactionStyle.LEVEL);
        options.setWriteBufferSize(WRITE_BUFFER_BYTES);
        options.setLevel0FileNumCompactionTrigger(1);
    }

    @Override
    public void close(String store, Options options) {}
}
