import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import type { Day } from '../../src/base/day';
import type { todayPage } from '../../src/features/today/editor/contract';
import { dayText, dueText } from '../../src/features/today/wording';
import { language } from '../frame/format';
import { Icon } from '../frame/icon';
import type { PageProps } from '../frame/page';

export type TodayProps = PageProps<typeof todayPage>;
export type Send = TodayProps['send'];

interface SectionProps {
  title: string;
  /** Shown at the end of the heading's line. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, aside, children }: SectionProps): VNode {
  return (
    <section class="part stack" aria-label={title}>
      <div class="row wrap">
        <h2 class="grow">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

interface LinkProps {
  onClick: () => unknown;
  class?: string;
  title?: string;
  children: ComponentChildren;
}

export function Link({ onClick, children, title, ...props }: LinkProps): VNode {
  // The second half of a double click could land on whatever has moved under the pointer.
  const clicked = ({ detail: clicks }: MouseEvent): void => {
    if (clicks <= 1) onClick();
  };
  return (
    <button type="button" class={`link ${props.class ?? ''}`} title={title} onClick={clicked}>
      {children}
    </button>
  );
}

export function TicketLink(props: { ticket: { title: string; file: string }; send: Send }): VNode {
  const { title, file } = props.ticket;
  return (
    <Link
      class="name"
      title={t('Show on Board')}
      onClick={() => props.send('showTicket', { file })}
    >
      {title}
    </Link>
  );
}

export function DeskLink({ desk, send }: { desk: string; send: Send }): VNode {
  return (
    <Link title={t('Open the conversation')} onClick={() => send('openDesk', { desk })}>
      {desk}
    </Link>
  );
}

export function Due({ of }: { of: { due?: Day; isLate: boolean } }): VNode | null {
  if (of.due === undefined) return null;
  return (
    <span>
      {of.isLate && <Icon name="warning" color="problemsWarningIcon.foreground" />}
      {dueText(of, (day) => dayText(day, language))}
    </span>
  );
}
