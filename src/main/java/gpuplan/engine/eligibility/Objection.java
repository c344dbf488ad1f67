package gpuplan.engine.eligibility;

/** A reason why something cannot work, as a whole sentence. */
public record Objection(Code code, String sentence) {}
