package gpuplan.engine.checks;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.findings.Severity;
import org.jspecify.annotations.Nullable;

/**
 * A problem with a plan.
 *
 * @param subject the id of the item at fault, a cost center's name, or {@link #WHOLE_PLAN}
 * @param message one or more whole sentences
 */
public record Finding(
        FindingCode code,
        Severity severity,
        String subject,
        String message,
        @Nullable Fix fix) {
    public static final String WHOLE_PLAN = "plan";

    Finding(FindingCode code, String subject, String message, @Nullable Fix fix) {
        this(code, code.severity(), subject, message, fix);
    }

    Finding(Objection objection, String subject, @Nullable Fix fix) {
        this(objection.code(), subject, objection.sentence(), fix);
    }

    /** Whether it asks the user if its subject was bought. The totals are incomplete until that is answered. */
    public boolean asksIfBought() {
        return fix != null && !fix.asksAbout().isEmpty();
    }

    Finding withoutFix() {
        return new Finding(code, severity, subject, message, null);
    }
}
