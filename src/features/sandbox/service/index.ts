import { hasTool } from '../../../agents';
import type { Office } from '../../../core/office/office';
import { services } from '..';
import { applySandboxSwitch } from '../operations';
import { Commands } from './commands';
import { guardConnections } from './connections';
import { GitRelay } from './git-relay';
import { Sandboxes } from './sandboxes';
import { reportTrespass } from './trespass';

/** Joins after the gate, whose git settings it adds to. */
export function joinSandbox(office: Office): void {
  const { launcher, roster } = office;
  const commands = new Commands(office);
  const relay = new GitRelay((desk, mark) => commands.approvedPushAt(desk, mark));
  const sandboxes = new Sandboxes(office, relay);
  services.set(office, sandboxes);

  launcher.beforeLaunch(async (spec, by) => {
    const runsCommands = ['Bash', 'Monitor'].some((tool) => hasTool(by.desk, tool));
    if (runsCommands && !sandboxes.isExempt(by)) await sandboxes.confine(spec);
  });
  office.guards.add('amend', (call, by, soFar) =>
    call.kind === 'command' && !sandboxes.isExempt(by)
      ? commands.guard(call, by, soFar)
      : undefined,
  );
  guardConnections(office, commands);
  reportTrespass(office);

  roster.on('event', (desk, event) => {
    if (event.type !== 'tool-result') return;
    const { name, status } = desk;
    const wasRunning = commands.runningAt(name).length > 0;
    commands.ended(event.id, event.text, event.isError);
    if (wasRunning && commands.runningAt(name).length === 0 && !status.tasks)
      relay.endHelpersOf(name);
  });
  launcher.on('session', (session, { desk }) => {
    void session.ended.then(() => {
      const current = roster.find(desk)?.session;
      if (!current || current === session) {
        commands.forget(desk);
        relay.endHelpersOf(desk);
      }
      setImmediate(() => sandboxes.tidy());
    });
  });
  office.operations.handle(applySandboxSwitch, () => {
    for (const desk of roster.all()) desk.renew();
  });
  office.lifetime.onClose(() => relay.close());
}
