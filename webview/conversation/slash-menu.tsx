import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Skill } from '../../src/agents';
import { caseless } from '../../src/base/unicode';
import { Suggestions, type Suggestion } from '../frame/suggestions';
import type { Send } from './send';

interface SlashMenuProps {
  box: HTMLElement | null | undefined;
  draft: string;
  setDraft: (text: string) => void;
  send: Send;
}

/** What a `/` at the start of the input box offers. */
export function SlashMenu({ box, draft, setDraft, send }: SlashMenuProps): VNode | null {
  const [skills, setSkills] = useState<Skill[]>([]);
  const [closedAt, setClosedAt] = useState<string>();
  // Japanese input methods type a wide slash.
  const typed = /^[/／](\S*)$/.exec(draft)?.[1];
  const isOpen = typed !== undefined && draft !== closedAt;
  useEffect(() => {
    if (typed === undefined) setClosedAt(undefined);
    else void send('listSkills', {}).then((reply) => reply.ok && setSkills(reply.value));
  }, [typed === undefined]);
  if (!isOpen) return null;

  const run = (act: () => unknown) => (): void => {
    setDraft('');
    act();
  };
  const commands = [
    {
      name: 'fresh',
      // As Claude Code calls it.
      alias: 'clear',
      description: t('Fresh Start: forget this conversation'),
      choose: run(() => send('act', { action: 'freshStart' })),
    },
    {
      name: 'compact',
      description: t('Summarise this conversation to make room'),
      choose: run(() => send('compact', {})),
    },
    ...skills.map(({ name, description, file }) => ({
      name,
      description,
      choose: () => setDraft(`${t('Use the skill "{0}" ({1}).', name, file)} `),
    })),
  ];
  const has = (text: string): boolean => caseless(text).includes(caseless(typed));
  const named = commands.filter(
    (each) => has(each.name) || ('alias' in each && has(each.alias ?? '')),
  );
  const options = (named.length > 0 ? named : commands.filter((each) => has(each.description))).map(
    ({ name, description, choose }): Suggestion => ({
      key: `${name} ${description}`,
      content: (
        <>
          <strong>/{name}</strong> <span class="muted">{description}</span>
        </>
      ),
      choose,
    }),
  );
  return (
    <Suggestions
      label={t('Commands and skills')}
      box={box}
      options={options}
      onClose={() => setClosedAt(draft)}
    />
  );
}
