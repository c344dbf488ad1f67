package gpuplan.providers.booking;

import static java.nio.charset.StandardCharsets.UTF_8;

import biweekly.util.ICalDateFormat;
import com.github.mangstadt.vinnie.SyntaxStyle;
import com.github.mangstadt.vinnie.VObjectProperty;
import com.github.mangstadt.vinnie.io.Context;
import com.github.mangstadt.vinnie.io.SyntaxRules;
import com.github.mangstadt.vinnie.io.VObjectDataAdapter;
import com.github.mangstadt.vinnie.io.VObjectPropertyValues;
import com.github.mangstadt.vinnie.io.VObjectReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The events of a calendar file that was exported earlier, on any machine and by any version.
 *
 * @param key what its event ids were made from
 * @param sequence the highest of its sequence numbers
 */
public record RemindersFile(String key, int sequence, List<Reminder> reminders) {
    /** Enough of a file's start to hold its product's name. */
    private static final int HEAD_BYTES = 256;

    /** Empty for any other file, or one too damaged to read. It is streamed, so its size does not matter. */
    public static Optional<RemindersFile> read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            if (!new String(in.readNBytes(HEAD_BYTES), UTF_8).contains("PRODID:" + Reminders.PRODUCT)) {
                return Optional.empty();
            }
        }
        SyntaxRules rules = SyntaxRules.iCalendar();
        rules.setDefaultSyntaxStyle(SyntaxStyle.NEW);
        Events events = new Events();
        try (VObjectReader reader = new VObjectReader(
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8)), rules)) {
            reader.parse(events);
            return Optional.of(new RemindersFile(events.key(), events.sequence, events.reminders));
        } catch (IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    private static final class Events extends VObjectDataAdapter {
        private final Map<String, String> calendar = new HashMap<>();
        private final Map<String, String> event = new HashMap<>();
        private final List<Reminder> reminders = new ArrayList<>();
        private int sequence;

        @Override
        public void onProperty(VObjectProperty property, Context context) {
            int depth = context.getParentComponents().size();
            if (depth <= 2) {
                (depth == 2 ? event : calendar).put(property.getName(), property.getValue());
            }
        }

        @Override
        public void onComponentEnd(String name, Context context) {
            if (name.equals("VEVENT")) {
                sequence = Math.max(sequence, Integer.parseInt(event.getOrDefault("SEQUENCE", "0")));
                reminders.add(new Reminder(
                        text(event, "UID"),
                        text(event, "SUMMARY").replaceFirst("^(Done: |" + Reminders.CANCELLED_TITLE + ")", ""),
                        ICalDateFormat.parse(text(event, "DTSTART")).toInstant().getEpochSecond(),
                        "",
                        text(event, "STATUS").equals("CANCELLED")));
                event.clear();
            }
        }

        String key() {
            String stated = text(calendar, Reminders.KEY_PROPERTY);
            return stated.isEmpty() ? text(calendar, "NAME") : URLDecoder.decode(stated, UTF_8);
        }

        private static String text(Map<String, String> properties, String name) {
            return VObjectPropertyValues.unescape(properties.getOrDefault(name, ""));
        }
    }
}
