import { vi } from 'vitest';

/** Takes over the timers and the date, which still move at their usual pace until a test says more. */
export function fakeClock(now = Date.now()) {
  vi.useFakeTimers({
    now,
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    shouldAdvanceTime: true,
    advanceTimeDelta: 2,
  });
  return {
    /** Lets this much time pass, firing each timer on the way. */
    advance: (ms: number) => vi.advanceTimersByTimeAsync(ms),
    /** Moves the date alone, as when a laptop sleeps or its clock is set. */
    jump: (ms: number) => vi.setSystemTime(Date.now() + ms),
    [Symbol.dispose]: () => void vi.useRealTimers(),
  };
}
