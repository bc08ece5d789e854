import { messageOf } from '../../src/base/errors';
import { perform, user } from '../../src/core/operation';
import { addTicket, claimTicket, updateTicket } from '../../src/features/queue/operations/tickets';

// A process for tests to race and to kill. It claims the tickets that it is sent, or else churns.
const [folder = '', as] = process.argv.slice(2);
const call = { folder, caller: user };

process.on('message', (id: string) => {
  perform(claimTicket, { id, as }, call).then(
    () => process.send!('won'),
    (error) => process.send!(messageOf(error)),
  );
});

async function churn() {
  for (let round = 0; ; round++) {
    const status = round % 2 ? 'open' : 'review';
    await perform(updateTicket, { id: 'a', status, note: `Round ${round} ends.` }, call);
    await perform(addTicket, { title: 'New', body: 'The end.' }, call);
    if (round === 0) await new Promise((sent) => process.send!('ready', sent));
  }
}

if (as) process.send!('ready');
else void churn();
