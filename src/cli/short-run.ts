import { setFlagsFromString } from 'node:v8';

const flags = [
  { during: '--no-turbo-inlining', after: '--turbo-inlining' },
  { during: '--no-incremental-marking', after: '--incremental-marking' },
  { during: '--semi-space-growth-factor=8', after: '--semi-space-growth-factor=2' },
];
if (process.versions.node.startsWith('20.')) {
  flags.push({ during: '--interrupt-budget=300000', after: '--interrupt-budget=67584' });
}

/**
 * Has V8 optimise and collect less eagerly. In work that runs many functions for a moment each, it
 * would spend a third of the CPU time on what pays off only when the work is over. The flags are put
 * back, since cached code is valid only for the flags that a process starts with.
 */
export async function asShortRun<T>(work: () => Promise<T>): Promise<T> {
  for (const { during } of flags) setFlagsFromString(during);
  try {
    return await work();
  } finally {
    for (const { after } of flags) setFlagsFromString(after);
  }
}
