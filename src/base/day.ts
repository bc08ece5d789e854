/** A calendar day in the user's time zone, as `YYYY-MM-DD`. Days sort as text. */
export type Day = string;

export function dayOf(at: number): Day {
  const offsetMs = new Date(at).getTimezoneOffset() * 60_000;
  return new Date(at - offsetMs).toISOString().slice(0, 10);
}

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);
}

/** Such as `2027-01-02T19:30:00+09:00`: exact, and yet the time on the user's own clock. */
export function localTimestamp(at: number): string {
  const offset = -new Date(at).getTimezoneOffset();
  const local = new Date(at + offset * 60_000).toISOString().slice(0, 19);
  const distance = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `${local}${offset < 0 ? '-' : '+'}${distance}`;
}

/** Such as `2026-03-02 14:05`, in local time. */
export function localMinute(time: number): string {
  return `${dayOf(time)} ${new Date(time).toTimeString().slice(0, 5)}`;
}
