import type { Message, Work } from '../desk/work';
import type { Exchange } from './exchange';
import type { Outlook } from './waiting';

/** The way to desks that exchanges are handed. */
export interface Post extends Outlook {
  deliver(desk: string, message: Message & Pick<Exchange, 'delegation'>): Work;
  /** Tells a desk something with its next message, without waking it. */
  tellLater(desk: string, text: string, conversation?: string): void;
  workOf(desk: string): Work | undefined;
}
