package io.raincheck.ledger.stats;

import java.util.Map;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.CompactionStyle;
import org.rocksdb.Options;

/**
 * Makes RocksDB give disk space back soon after a journal is deleted. Files and levels are as small as the write
 * buffer, or each flush would rewrite a large one.
 */
public final class JournalTuning implements RocksDBConfigSetter {
    private static final long WRITE_BUFFER_BYTES = 2 << 20;
    private static final long FIRST_LEVEL_BYTES = 8 * WRITE_BUFFER_BYTES;
    private static final String FILLER = "filler";
    private static final int FILLER_BYTES = 128 * 1024;

    /**
     * Deletions free nothing until the write buffer is full, and Streams lets no processor flush it. So this fills it
     * with zeros, which compress to nothing on disk and in the changelog.
     */
    static void causeFlush(KeyValueStore<String, byte[]> store) {
        for (long written = 0; written <= WRITE_BUFFER_BYTES; written += FILLER_BYTES) {
            store.put(FILLER, new byte[FILLER_BYTES]);
        }
        store.put(FILLER, null);
    }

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
