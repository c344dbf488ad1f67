package gpuplan.engine.findings;

/** A reason why something cannot work, as a whole sentence. */
public record Objection(FindingCode code, String sentence) {}
