/** What "since I last looked" means. Times are in epoch milliseconds. */
export interface Visit {
  /** Results are shown from here on. */
  since: number;
  /** When the user last opened the page, or did something on it. */
  lookedAt: number;
}

const hourMs = 3600_000;

/**
 * The visit once the user opens Today. Going to a file and back is the same visit. A page that
 * merely stays in sight counts for nothing, so what is done while nobody is there is never missed.
 */
export function afterOpening(visit: Visit | undefined, now: number): Visit {
  if (!visit) return { since: now - 24 * hourMs, lookedAt: now };
  const isNew = now - visit.lookedAt > hourMs;
  return { since: isNew ? visit.lookedAt : visit.since, lookedAt: now };
}

/** A day further back, or twice as far. */
export function reachingBack({ since }: Visit, now: number): Visit {
  return { since: since - Math.max(24 * hourMs, now - since), lookedAt: now };
}
