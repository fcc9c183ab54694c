package io.raincheck.sandbox.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** One event, signed and, in the modes that ask for it, encrypted. */
record Envelope(String openid, String event, String fields, Instant at, Switches.CallbackMode mode) {
    private static final String ACCOUNT = "<ToUserName><![CDATA[gh_standin]]></ToUserName>";
    private static final byte[] KEY = Base64.getDecoder().decode(WeChatStandIn.CALLBACK_AES_KEY + "=");
    private static final int BLOCK = 32;

    HttpRequest request(URI callback) {
        String timestamp = Long.toString(at.getEpochSecond());
        String nonce = Integer.toString(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
        String xml = ACCOUNT + "<FromUserName><![CDATA[" + openid + "]]></FromUserName><CreateTime>" + timestamp
                + "</CreateTime><MsgType><![CDATA[event]]></MsgType><Event><![CDATA[" + event + "]]></Event>" + fields;
        try {
            String query = "?signature=" + sign(WeChatStandIn.CALLBACK_TOKEN, timestamp, nonce) + "&timestamp="
                    + timestamp + "&nonce=" + nonce;
            if (mode != Switches.CallbackMode.PLAIN) {
                String secret = encrypt("<xml>" + xml + "</xml>");
                query += "&encrypt_type=aes&msg_signature="
                        + sign(WeChatStandIn.CALLBACK_TOKEN, timestamp, nonce, secret);
                xml = (mode == Switches.CallbackMode.SAFE ? ACCOUNT : xml) + "<Encrypt><![CDATA[" + secret
                        + "]]></Encrypt>";
            }
            return HttpRequest.newBuilder(URI.create(callback + query))
                    .timeout(Duration.ofSeconds(5))
                    .header("Content-Type", "text/xml")
                    .POST(HttpRequest.BodyPublishers.ofString("<xml>" + xml + "</xml>"))
                    .build();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String sign(String... parts) throws GeneralSecurityException {
        Arrays.sort(parts);
        byte[] joined = String.join("", parts).getBytes(UTF_8);
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(joined));
    }

    private static String encrypt(String xml) throws GeneralSecurityException {
        byte[] noise = new byte[16];
        ThreadLocalRandom.current().nextBytes(noise);
        byte[] message = xml.getBytes(UTF_8);
        byte[] appid = WeChatStandIn.APPID.getBytes(UTF_8);
        int length = noise.length + Integer.BYTES + message.length + appid.length;
        int padding = BLOCK - length % BLOCK;
        byte[] plain = new byte[length + padding];
        Arrays.fill(plain, (byte) padding);
        ByteBuffer.wrap(plain).put(noise).putInt(message.length).put(message).put(appid);
        Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(KEY, "AES"), new IvParameterSpec(KEY, 0, 16));
        return Base64.getEncoder().encodeToString(cipher.doFinal(plain));
    }
}
