package gpuplan.ui.inspector;

/** One line of the inspector: a name with its figure, or a sentence, whose figure is "". */
record Remark(String words, String figure, boolean isCaution) {
    static Remark fact(String name, String figure) {
        return new Remark(name, figure, false);
    }

    static Remark note(String sentence) {
        return new Remark(sentence, "", false);
    }

    static Remark caution(String sentence) {
        return new Remark(sentence, "", true);
    }
}
