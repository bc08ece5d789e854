export { splitList } from './draft';
export { init } from './operations/define';
export type { TemplateName } from './templates/teams';
