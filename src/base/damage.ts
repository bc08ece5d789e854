import { channel, subscribe } from 'node:diagnostics_channel';
import { copyFileSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { writing } from './errors';
import { shortHash } from './paths';

/** A store is read deep inside any feature, and only the program around it knows how to tell the user. */
const reports = 'desks:damage';

/** Keeps a copy of a private file that cannot be understood, since the next write replaces it. */
export function keepDamaged(file: string): void {
  const copy = `${file}.${shortHash(readFileSync(file, 'latin1'))}.damaged`;
  if (!existsSync(copy)) {
    writing(copy, () => {
      const draft = `${copy}.${process.pid}`;
      copyFileSync(file, draft);
      renameSync(draft, copy);
    });
  }
  channel(reports).publish(
    t('{0} is damaged, so Desks goes on without what it held. A copy is kept as {1}.', file, copy),
  );
}

/** Hears once of each damaged file that this process comes across. */
export function onDamage(tell: (message: string) => void): void {
  const told = new Set<unknown>();
  subscribe(reports, (message) => {
    if (!told.has(message)) tell(String(message));
    told.add(message);
  });
}
