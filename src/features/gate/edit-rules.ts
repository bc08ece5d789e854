import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { editText } from '../../base/text';
import { parseWith } from '../../base/validate';
import { anyone, fileOperation, onlyUser } from '../../core/operation';
import { configFile, readSection, valueIn, withListed, withValue } from '../../core/team/config';
import { gateSection, ruleSchema, type OwnRule } from './config';

const keys = [gateSection.key, 'rules'];

export const listRules = fileOperation({
  name: 'gate.rules',
  description: "List the team's own gate rules.",
  input: z.object({}),
  callers: anyone,
  run: (_input, { folder }): OwnRule[] => readSection(folder, gateSection).rules,
});

export const addRule = fileOperation({
  name: 'gate.addRule',
  description: 'Make one more command or tool wait at the gate.',
  input: z.object({ rule: ruleSchema }),
  callers: onlyUser,
  async run({ rule }, { folder }): Promise<OwnRule> {
    const { kind, ...rest } = rule;
    await editText(configFile(folder), (text = '') => {
      if (indexIn(text, rule) >= 0) return text;
      const added = withListed(text, keys, kind === 'custom' ? rest : rule);
      // One rule past the limit would make them all unreadable.
      rulesIn(added);
      return added;
    });
    return rule;
  },
});

export const removeRule = fileOperation({
  name: 'gate.removeRule',
  description: "Remove one of the team's own gate rules.",
  input: z.object({ rule: ruleSchema }),
  callers: onlyUser,
  async run({ rule }, { folder }): Promise<OwnRule> {
    await editText(configFile(folder), (text = '') => {
      const index = indexIn(text, rule);
      if (index < 0) throw new InputError(t('There is no such rule.'));
      return withValue(text, [...keys, index], undefined);
    });
    return rule;
  },
});

function rulesIn(text: string): OwnRule[] {
  const { key, schema } = gateSection;
  return parseWith(schema, valueIn(text, [key]), `.claude/desks.json: ${key}`).rules;
}

/** By what a rule says, since its place may have changed after it was listed. */
function indexIn(text: string, wanted: OwnRule): number {
  const terms = ({ name, command, tool, kind }: OwnRule): unknown => [name, command, tool, kind];
  return rulesIn(text).findIndex((rule) => isDeepStrictEqual(terms(rule), terms(wanted)));
}
