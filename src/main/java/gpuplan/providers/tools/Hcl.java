package gpuplan.providers.tools;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A block of HCL, laid out as {@code terraform fmt} would leave it: its attributes first, then its blocks. */
public final class Hcl {
    private final String head;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Hcl> blocks = new ArrayList<>();

    public Hcl(String type, String... labels) {
        head = type
                + Arrays.stream(labels).map(label -> " " + Quoting.hcl(label)).collect(Collectors.joining());
    }

    /** Anything but a number or a flag is written as a quoted string. */
    public Hcl set(String name, Object value) {
        return refer(
                name,
                value instanceof Number || value instanceof Boolean ? value.toString() : Quoting.hcl(value.toString()));
    }

    /** The expression is written as it is, so it must hold no user's text unquoted. */
    public Hcl refer(String name, String expression) {
        attributes.put(name, expression);
        return this;
    }

    public Hcl with(Hcl block) {
        blocks.add(block);
        return this;
    }

    public String text() {
        int width = attributes.keySet().stream().mapToInt(String::length).max().orElse(0);
        StringBuilder body = new StringBuilder();
        attributes.forEach((name, value) -> body.append(name)
                .append(" ".repeat(width - name.length()))
                .append(" = ")
                .append(value)
                .append("\n"));
        blocks.forEach(block -> body.append(block.text()));
        return body.isEmpty() ? head + " {}\n" : head + " {\n" + body.toString().indent(2) + "}\n";
    }
}
