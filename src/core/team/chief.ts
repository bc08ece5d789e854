import type { Desk } from './team';

const chiefName =
  /^(?:ai[-_]?)?(?:chief[-_ ]of[-_ ]staff|ceo|coo|orchestrator|coordinator|dispatcher|총괄|비서실장|참모장|統括|総括|司令塔|秘書室長)(?:[-_](?:agent|desk))?$/i;
const handsOutWork = new RegExp(
  [
    'chief of staff|비서실장|司令塔',
    '(?:routes|delegates|assigns) (?:\\w+ ){0,2}(?:work|tasks|requests|tickets) to',
    '(?:업무|일|요청|작업|티켓)[을를].{0,20}(?:배분|분배|배정)',
    '(?:仕事|業務|タスク|依頼|チケット)を.{0,20}(?:振り分け|割り振)',
  ].join('|'),
  'i',
);

/** In a team that names no chief: the one desk whose name, or else description, says that it is. */
export function apparentChief(desks: readonly Desk[]): Desk | undefined {
  const open = desks.filter(({ desk, origin }) => origin === 'folder' && desk.role === undefined);
  const named = open.filter(({ name }) => chiefName.test(name));
  const [found, rival] =
    named.length === 1
      ? named
      : (named.length > 1 ? named : open).filter(({ description }) =>
          handsOutWork.test(description.normalize()),
        );
  return rival ? undefined : found;
}
