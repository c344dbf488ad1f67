package gpuplan.engine.checks;

import gpuplan.engine.findings.FindingCode;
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

    Finding(FindingCode code, String subject, String message) {
        this(code, code.severity(), subject, message, null);
    }

    /** Whether it asks the user if its subject was bought. The totals are incomplete until that is answered. */
    public boolean asksIfBought() {
        return fix != null && !fix.asksAbout().isEmpty();
    }

    /** Whether marking its subject as booked would settle it, though its start has not passed. */
    public boolean isSettledByBooking() {
        return code == FindingCode.DRAFT_NOT_BOOKED || (code == FindingCode.TOO_LATE_TO_BOOK && !asksIfBought());
    }

    public boolean canBeDismissed() {
        return severity != Severity.ERROR;
    }

    /** What a plan keeps of it once it is dismissed. The sentence is part of that, so a finding whose facts change comes back. */
    public String mark() {
        return code.id() + ":" + subject + "@" + Integer.toHexString(message.hashCode());
    }

    Finding withFix(@Nullable Fix other) {
        return new Finding(code, severity, subject, message, other);
    }

    Finding withSeverity(Severity other) {
        return new Finding(code, other, subject, message, fix);
    }
}
