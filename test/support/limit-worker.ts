import { readFileSync } from 'node:fs';
import { Inbox } from '../../src/desk/inbox';
import { extend, newTrail } from '../../src/exchange/trail';
import { messageOf } from '../../src/files/errors';
import { parseWith } from '../../src/files/validate';
import { gateSection } from '../../src/gate/config';
import { askMany } from '../../src/operations/ask-many';
import { requestApproval } from '../../src/operations/gate';
import { admit } from '../../src/operations/operation';
import { judgeIn } from '../unit/gate/judging';

/* Hands standard input to a part of the office that no command reaches alone, and prints its refusal. */

const desk = { kind: 'desk', name: 'a' } as const;

const probes: Record<string, (input: string) => unknown> = {
  shell: (command) => judgeIn(process.cwd()).bash(command),
  rules: (json) => parseWith(gateSection.schema, JSON.parse(json), 'gate'),
  plan: (plan) => admit(requestApproval, { plan }, desk),
  askMany: (json) => admit(askMany, { to: JSON.parse(json), question: 'Well?' }, desk),
  flood() {
    const inbox = new Inbox(() => undefined);
    for (;;) inbox.open({ kind: 'task', from: 'user', text: 'Hello', note: '' });
  },
  chain() {
    let asked = 0;
    for (let trail = extend(newTrail()); trail; trail = extend(trail)) asked++;
    throw new Error(`Stopped after ${asked} questions.`);
  },
};

try {
  probes[process.argv[2]!]!(readFileSync(0, 'utf8'));
} catch (error) {
  console.log(messageOf(error));
}
