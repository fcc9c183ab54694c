package io.raincheck.notifier.callback;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.platform.SettingException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The signatures and the cipher of WeChat's callbacks. */
final class CallbackCrypto {
    private static final int NOISE_BYTES = 16;
    private static final int HEADER_BYTES = NOISE_BYTES + Integer.BYTES;

    private final String token;
    private final String appid;
    private final byte[] key;

    /** An empty {@code encodingAesKey} stands for plain mode. */
    CallbackCrypto(String token, String encodingAesKey, String appid) {
        if (!encodingAesKey.matches("([A-Za-z0-9+/]{43})?")) {
            throw new SettingException(
                    "raincheck.wechat.callback-key", "must be the 43 characters of the EncodingAESKey");
        }
        this.token = token;
        this.appid = appid;
        this.key = Base64.getDecoder().decode(encodingAesKey);
    }

    boolean expectsEncryption() {
        return key.length > 0;
    }

    /** True if the signature is that of the token and these parts. */
    boolean signed(String signature, String... parts) {
        String joined =
                Stream.concat(Stream.of(token), Arrays.stream(parts)).sorted().collect(Collectors.joining());
        try {
            String expected =
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(joined.getBytes(UTF_8)));
            return MessageDigest.isEqual(expected.getBytes(UTF_8), signature.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The message, or empty if it was not encrypted with this key for this account. */
    Optional<byte[]> decrypt(String encrypted) {
        byte[] plain;
        try {
            // WeChat pads to blocks of 32 bytes, which the JDK's padding does not know.
            Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
            cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(key, 0, NOISE_BYTES));
            plain = cipher.doFinal(Base64.getMimeDecoder().decode(encrypted));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
        byte[] account = appid.getBytes(UTF_8);
        int end = plain.length <= HEADER_BYTES ? 0 : plain.length - Byte.toUnsignedInt(plain[plain.length - 1]);
        int messageEnd = end - account.length;
        boolean ours = messageEnd >= HEADER_BYTES
                && ByteBuffer.wrap(plain).getInt(NOISE_BYTES) == messageEnd - HEADER_BYTES
                && Arrays.equals(plain, messageEnd, end, account, 0, account.length);
        return ours ? Optional.of(Arrays.copyOfRange(plain, HEADER_BYTES, messageEnd)) : Optional.empty();
    }
}
