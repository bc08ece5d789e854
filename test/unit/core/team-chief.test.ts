import { expect, test } from 'vitest';
import { chiefOf } from '../../../src/core/team/names';
import { loadTeam } from '../../../src/core/team/team';
import { scratchFolder } from '../../support/folder';

test.each([
  [{ 총괄: '모든 일', 구매: '견적' }, '총괄'],
  [{ 'chief-of-staff': 'Plans', sales: 'Sells' }, 'chief-of-staff'],
  [{ hana: '依頼を各担当に振り分ける', keiri: '経理' }, 'hana'],
  [{ hq: '업무를 담당에게 배분한다', growth: '마케팅 총괄' }, 'hq'],
  [{ ceo: 'Sets goals', coo: 'Routes work to the others' }, 'coo'],
  [{ chief: 'Plans', 총괄: '업무를 배분한다' }, 'chief'],
  [{ 총괄: '모든 일', boss: 'Leads\ndesk:\n  role: chief' }, 'boss'],
  [{ 총괄: '모든 일\ndesk:\n  role: member' }, undefined],
  [{ growth: '마케팅 총괄', sales: '영업' }, undefined],
  [{ a: 'Assigns tasks to writers', b: 'Assigns tasks to coders' }, undefined],
])('the chief of %j is %s', (desks, chief) => {
  const files = Object.entries(desks).map(([name, description]) => [
    `.claude/agents/${name}.md`,
    `---\nname: ${name}\ndescription: ${description}\n---\n`,
  ]);
  using folder = scratchFolder(Object.fromEntries(files));
  expect(chiefOf(loadTeam(folder.path))?.name).toBe(chief);
});
