package gpuplan.store;

import gpuplan.model.plan.Plan;

/** One saved state of a plan. Numbers count up from 1. */
public record Revision(long planId, long number, Plan plan) {}
