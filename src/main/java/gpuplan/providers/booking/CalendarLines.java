package gpuplan.providers.booking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/**
 * Folds iCalendar text at 75 octets, as RFC 5545 advises. The calendar library counts characters, so its lines are too
 * long outside ASCII.
 */
final class CalendarLines {
    private static final int MOST_OCTETS = 75;
    private static final byte[] FOLD = {'\r', '\n', ' '};

    private CalendarLines() {}

    /** The UTF-8 of whole lines, never folded inside a character. */
    static byte[] folded(String lines) {
        byte[] octets = lines.getBytes(UTF_8);
        ByteArrayOutputStream folded = new ByteArrayOutputStream(octets.length + octets.length / 16);
        int copied = 0;
        int lineLength = 0;
        for (int index = 0; index < octets.length; index++) {
            if (octets[index] == '\r' || octets[index] == '\n') {
                lineLength = 0;
            } else if (++lineLength > MOST_OCTETS) {
                int fold = index;
                while (continuesACharacter(octets[fold])) {
                    fold--;
                }
                folded.write(octets, copied, fold - copied);
                folded.writeBytes(FOLD);
                copied = fold;
                // The new line holds the fold's space and the octets from the fold up to this one.
                lineLength = 1 + (index - fold + 1);
            }
        }
        folded.write(octets, copied, octets.length - copied);
        return folded.toByteArray();
    }

    private static boolean continuesACharacter(byte octet) {
        return (octet & 0xC0) == 0x80;
    }
}
