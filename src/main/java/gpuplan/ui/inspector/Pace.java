package gpuplan.ui.inspector;

/** Picks the frames in which steps are taken. A frame is busy if it has other work, such as painting the calendar. */
interface Pace {
    Pace EVERY_FRAME = busy -> true;

    /** Asked once for each frame. */
    boolean allows(boolean busy);

    /** For what the user is waiting for: it lets a few busy frames pass, and then takes one anyway. */
    final class Soon implements Pace {
        private static final int MOST_FRAMES_PASSED = 2;

        private int framesPassed;

        @Override
        public boolean allows(boolean busy) {
            framesPassed = busy && framesPassed < MOST_FRAMES_PASSED ? framesPassed + 1 : 0;
            return framesPassed == 0;
        }
    }

    /** For what can wait: it takes no frame until the window has been still for longer than the gaps within a gesture. */
    final class InLulls implements Pace {
        private static final int FRAMES_IN_A_LULL = 12;

        private int framesToWait = FRAMES_IN_A_LULL;

        @Override
        public boolean allows(boolean busy) {
            framesToWait = busy ? FRAMES_IN_A_LULL : Math.max(0, framesToWait - 1);
            return framesToWait == 0;
        }
    }
}
