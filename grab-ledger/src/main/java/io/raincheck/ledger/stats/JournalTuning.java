package io.raincheck.ledger.stats;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.CompactionStyle;
import org.rocksdb.Options;

/**
 * Makes RocksDB give disk space back soon after a journal is deleted; by default that waits for 16 MiB more writes.
 * Files and levels are small to match, or each flush would rewrite a large one.
 */
public final class JournalTuning implements RocksDBConfigSetter {
    private static final long WRITE_BUFFER_BYTES = 2 << 20;
    private static final long FIRST_LEVEL_BYTES = 8 * WRITE_BUFFER_BYTES;

    @Override
    public void setConfig(String store, Options options, Map<String, Object> config) {
        options.setCompactionStyle(CompactionStyle.LEVEL);
        options.setWriteBufferSize(WRITE_BUFFER_BYTES);
        options.setLevel0FileNumCompactionTrigger(1);
        options.setTargetFileSizeBase(WRITE_BUFFER_BYTES);
        options.setMaxBytesForLevelBase(FIRST_LEVEL_BYTES);
    }

    @Override
    public void close(String store, Options options) {}
}
