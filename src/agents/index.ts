/*
 * What any program may know of the agent without starting it. The office gets the rest through
 * `Agent`. To seat another program, this file and `office/main.ts` change.
 */

export { credentialOf } from './claude/credential';
export { variablesIn, variablesSetting } from './claude/editor-variables';
export {
  commandsIn,
  hookCommands,
  hookVariable,
  settingsFiles,
  type HookCommand,
} from './claude/hook-commands';
export { whyRuleIsRefused } from './claude/tool-rules';
export { hasTool, ownToolPrefix } from './claude/tools';
export { ownKeyVariables } from './claude/own-keys';
export { settingAt, settingsVariables } from './claude/settings-files';
export { isPlaceholder, placeholderNames } from './claude/sandbox';
export { probesFile, sandboxProblem } from './claude/sandbox-support';
export { textSearchOf, type TextSearch } from './claude/text-search';
export { skillsIn, type Skill } from './claude/skills';
