import { test } from 'vitest';
import { openComputers } from '../../support/fake/two-computers';
import { fiftyTickets } from '../../support/fifty-tickets';

test(
  'of 50 tickets none is done twice, and the boards end equal',
  { timeout: 400_000 },
  async () => {
    const { files, script, play } = fiftyTickets();
    await using both = await openComputers(files, script);
    await play(both.desktop, both.laptop, both.desktop.crash);
  },
);
