import path from 'node:path';
import { Log } from '../../src/base/log';
import { stateFolder } from '../../src/base/state';
import { deskFolder } from '../../src/core/desk/conversations';
import { entrySchema, type Entry } from '../../src/core/desk/entry';

const details = `| Item | Price |\n| --- | --: |\n| Linen apron | $6.40 |\n\n${'The quote is in `quotes/linen.md`, and **all is well**. '.repeat(8)}`;

/** Gives a desk so many messages, a minute apart: "Question 0", "Answer 1" and so on. */
export function fillConversation(
  { folder, env }: { folder: string; env: NodeJS.ProcessEnv },
  desk: string,
  length: number,
) {
  const { DESKS_HOME } = process.env;
  process.env.DESKS_HOME = env.DESKS_HOME;
  const file = path.join(deskFolder(stateFolder(folder), desk), 'history.jsonl');
  if (DESKS_HOME === undefined) delete process.env.DESKS_HOME;
  else process.env.DESKS_HOME = DESKS_HOME;

  const start = Date.now() - length * 60_000;
  const entries = Array.from({ length }, (_, n): Entry => {
    const stamp = { id: `entry-${n}`, at: start + n * 60_000 };
    return n % 2 === 0
      ? { ...stamp, kind: 'message', from: 'user', text: `Question ${n}` }
      : { ...stamp, kind: 'text', text: `Answer ${n}\n\n${details}` };
  });
  new Log(file, entrySchema).rewrite(entries);
  return entries;
}
