import { t } from '@vscode/l10n';
import * as desks from '../../core/desk/operations';
import type { DeskState } from '../../core/desk/status';
import { answerNeed, listNeeds, needsTopic } from '../../core/needs/operations';
import type { Office } from '../../core/office/office';
import { configFault } from '../../core/team/config';
import { findDesk } from '../../core/team/names';
import type { Team } from '../../core/team/team';
import { followTrouble } from './trouble';

/** States that end by themselves. One that waits for the user does not keep the office up. */
const underWay: DeskState[] = ['starting', 'working', 'rate-limited', 'retrying', 'in-terminal'];

export function joinDesks(office: Office): void {
  const { roster, lifetime } = office;
  publishState(office);
  handleDesks(office);
  handleTeam(office);
  followConfig(office);
  followTrouble(office);
  lifetime.stayWhile(() => roster.statuses().some(({ state }) => underWay.includes(state)));

  office.on('trust', () => roster.all().forEach((desk) => desk.renew()));
  office.on('team', (team, before) => {
    const setupOf = (of: Team, name: string): string =>
      JSON.stringify([findDesk(of, name), of.desks.map((peer) => peer.name)]);
    for (const desk of roster.all()) {
      if (setupOf(team, desk.name) !== setupOf(before, desk.name)) desk.renew();
    }
  });
}

function publishState(office: Office): void {
  const { roster, needs, topics, lifetime } = office;
  const publishOffice = (): void => topics.publish(desks.officeTopic, office.info);
  const publishNeeds = (): void => {
    topics.publish(needsTopic, needs.list());
    roster.touch();
  };
  roster.on('change', () => topics.publish(desks.desksTopic, roster.statuses()));
  roster.on('entry', ({ name }, entry) =>
    topics.announce(desks.entriesTopic, { desk: name, entry }),
  );
  needs.on('change', publishNeeds);
  lifetime.on('started', publishOffice).on('stopped', publishOffice);
  publishOffice();
  publishNeeds();
}

function followConfig(office: Office): void {
  const notices = office.needs.notices('config');
  const title = t('Tickets, jobs and tools wait until desks.json is mended.');
  const look = (): void => {
    const fault = configFault(office.folder);
    notices.show(fault === undefined ? [] : [{ key: fault, desk: '', title, action: fault }]);
  };
  office.on('team', look);
  look();
}

function handleDesks(office: Office): void {
  const { operations, roster } = office;
  operations.handle(desks.deskStatuses, () => roster.statuses());
  operations.handle(desks.startDesk, async ({ desk: name }) => {
    const desk = office.desk(name);
    await desk.start();
    return desk.status;
  });
  operations.handle(desks.stopDesk, async ({ desk: name }) => {
    // Its definition may have been removed while it ran.
    const desk = roster.find(name) ?? office.desk(name);
    await desk.stop();
    return desk.status;
  });
  operations.handle(desks.interruptDesk, ({ desk }) => office.desk(desk).interrupt());
  operations.handle(desks.stopTask, ({ desk, id }) => office.desk(desk).session?.stopTask(id));
  operations.handle(desks.restartDesk, ({ desk }) => office.desk(desk).renew());
  operations.handle(desks.freshStart, ({ desk: name }) => {
    const desk = office.desk(name);
    const { work, conversations, history } = desk;
    const drawLine = (): void =>
      history.notice(t('Fresh start: the conversation above is no longer remembered.'));
    // Work under way ends in the old conversation, and so do the messages that steer it.
    if (work && !work.isOver && work.conversation === conversations.standing) {
      history.notice(t('The fresh start comes when this work has ended.'));
      void work.outcome.then(drawLine);
    } else drawLine();
    conversations.startAfresh();
    desk.renew();
  });
}

function handleTeam(office: Office): void {
  const { operations, roster, needs, lifetime } = office;
  operations.handle(desks.startTeam, async () => {
    await lifetime.start();
    return office.info;
  });
  operations.handle(desks.stopAllDesks, async () => {
    lifetime.stopEverything();
    await Promise.all([roster.stopAll('stopped'), office.launcher.stopAll()]);
  });
  operations.handle(desks.closeOffice, async () => {
    lifetime.setStarted(false);
    await lifetime.close();
  });
  operations.handle(listNeeds, () => needs.list());
  operations.handle(answerNeed, ({ id, ...answer }) => needs.answer(id, answer));
}
