import type { Message, Work } from '../desk/work';
import type { Exchange } from './exchange';
import type { Availability } from './waiting';

/** How exchanges reach desks. */
export interface Delivery extends Availability {
  deliver(desk: string, message: Message & Pick<Exchange, 'delegation' | 'isUrgent'>): Work;
  /** Tells a desk something with its next message, without waking it. */
  tellLater(desk: string, text: string, conversation?: string): void;
  workOf(desk: string): Work | undefined;
}
