import type { Work } from './work';

/** Has `message` read within `work`, which stays open for it and takes it down with it. */
export function attachTo(work: Work, message: Work): void {
  const continuation = work.keepOpen();
  message.steers = work;
  void message.outcome.then(() => continuation.release());
  void work.outcome.then((outcome) => {
    if (message.isBegun && message.steers) message.end(outcome);
  });
}

export const heldUpNote =
  'You were held up before this message. If your last step did not run, the user did not reject it.';

export function steeringNote(hasSubagents: boolean): string {
  return [
    'It came while you were working, and wins over earlier instructions where they differ.',
    ...(hasSubagents ? ['Your subagents have not seen it: stop those that it affects.'] : []),
    "Unless it says to stop, carry on with the work above. Your final text is still that work's result.",
  ].join(' ');
}
