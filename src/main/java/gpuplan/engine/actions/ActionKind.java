package gpuplan.engine.actions;

import gpuplan.model.text.Keyword;

/** What an action asks for. Actions that fall due together are listed in this order. */
public enum ActionKind implements Keyword {
    REQUEST_QUOTA,
    BUDGET_ALERT,
    BOOKING_OPENS,
    BOOK,
    PAY,
    CONFIRM,
    FREE_CANCELLATION_ENDS,
    DECIDE_CANCELLATION,
    DECIDE_FALLBACK,
    SCALE,
    LAUNCH,
    CHECKPOINT,
    RELEASE,
    RENEWS,
    USE_CREDIT,
    MEET_SPEND;

    /** See {@link Action#isDecision}. */
    boolean isDecision() {
        return switch (this) {
            case BOOKING_OPENS,
                    BOOK,
                    FREE_CANCELLATION_ENDS,
                    DECIDE_CANCELLATION,
                    DECIDE_FALLBACK,
                    RENEWS,
                    USE_CREDIT,
                    MEET_SPEND -> true;
            case REQUEST_QUOTA, BUDGET_ALERT, PAY, CONFIRM, SCALE, LAUNCH, CHECKPOINT, RELEASE -> false;
        };
    }
}
