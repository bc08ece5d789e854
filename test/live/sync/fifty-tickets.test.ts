import { test } from 'vitest';
import { fiftyTickets } from '../../support/fifty-tickets';
import { openTeam } from '../../support/office';
import { pairUp } from '../../support/two-computers';

test(
  'of 50 tickets none is done twice, and the boards end equal',
  { timeout: 900_000 },
  async () => {
    const { files, script, play } = fiftyTickets();
    await using first = await openTeam({ files, script: script('desktop') });
    await using second = await openTeam({ script: script('laptop') });
    const { desktop, laptop } = await pairUp(first, second);
    await play(desktop, laptop, async () => void process.kill(first.officePid(), 'SIGKILL'));
  },
);
