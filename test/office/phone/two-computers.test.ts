import { expect, test } from 'vitest';
import { connectPhone } from '../../../src/features/phone/operations';
import { openComputers } from '../../support/fake/two-computers';
import { startStandIn } from '../../support/phone';

test('a stop says that the team runs on the other computer, for as long as it does', async () => {
  await using both = await openComputers();
  const { desktop, laptop } = both;
  using phone = await startStandIn('telegram', desktop.env.DESKS_HOME);
  const office = await desktop.connect();
  const { code = '' } = await office.call(connectPhone, {
    service: 'telegram',
    tokens: phone.tokens,
  });
  phone.write(code);
  await phone.next('Connected to');
  phone.write('status');
  await phone.next('The team is not started');

  await laptop.desks('up');
  await laptop.sync();
  await desktop.sync();
  phone.write('status');
  await phone.next('Running on Laptop');
  phone.write('stop');
  await phone.next('Only this computer is stopped. The team is running on Laptop.');
  expect(phone.saying('Everything is stopped')).toEqual([]);
  expect(await desktop.titles()).toContain('The team is still running on Laptop.');

  await desktop.desks('sync', 'take-over');
  expect(await desktop.titles()).not.toContain('still running');
});
