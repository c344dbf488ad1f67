package gpuplan.model.rules;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a booked reservation can be lengthened. Leads count back from its present end.
 *
 * @param likelyCap the length that the provider probably allows for the reservation and its extensions together
 */
public record ExtensionTerms(
        AllowedValues hours,
        Duration shortestLead,
        Duration longestLead,
        @Nullable Duration likelyCap) {}
