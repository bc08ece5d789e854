export { splitList } from './draft';
export { editDesk, init } from './operations/define';
export type { TemplateName } from './templates/teams';
