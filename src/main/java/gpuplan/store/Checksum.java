package gpuplan.store;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Finds damage that leaves a text readable, such as a changed digit. SQLite checks only the structure of its pages. */
final class Checksum {
    private Checksum() {}

    /** SHA-256 of the text in UTF-8, in hexadecimal. */
    static String of(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException partOfEveryJava) {
            throw new IllegalStateException(partOfEveryJava);
        }
    }
}
