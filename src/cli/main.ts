import { onDamage } from '../base/damage';
import { hasCode, messageOf } from '../base/errors';
import { complain, runCli } from './run';

// A reader such as `head` may leave early. Output that is lost in any other way is a failure.
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error) => {
  if (hasCode(error, 'EPIPE')) process.exit();
  complain(`stdout: ${messageOf(error)}`, process);
  process.exit(1);
});
onDamage((message) => complain(message, process));

void runCli(process.argv.slice(2), process);
