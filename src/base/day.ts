/** A calendar day in the user's time zone, as `YYYY-MM-DD`. Days sort as text. */
export type Day = string;

export function dayOf(at: number): Day {
  const offsetMs = new Date(at).getTimezoneOffset() * 60_000;
  return new Date(at - offsetMs).toISOString().slice(0, 10);
}

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);
}
