package gpuplan.model.catalog;

import gpuplan.model.rules.Provider;

/** One provider's region. A region's name alone does not tell places apart, because two providers may use the same one. */
public record Location(Provider provider, String region) {}
