package gpuplan.model.typed;

import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The full-width digits and marks that East Asian keyboards type. */
public final class FullWidth {
    /** Only these are normalized, because a footnote's raised digit would otherwise join the number before it. */
    private static final Pattern FORMS = Pattern.compile("[\\uFF01-\\uFF5E]+");

    private FullWidth() {}

    public static String narrowed(String text) {
        return FORMS.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(Normalizer.normalize(found.group(), Normalizer.Form.NFKC)));
    }
}
