package gpuplan;

/** How many random plans a slow seeded test tries. {@code -Dseeds=150} asks for a longer run. */
public final class Seeds {
    private Seeds() {}

    public static int count(int usually) {
        return Integer.getInteger("seeds", usually);
    }
}
