import type { MessageCard } from '../desk/entry';
import type { Roster } from '../desk/roster';
import type { Exchanges } from '../exchange/exchanges';
import type { Delivery } from '../exchange/delivery';
import type { Desk } from '../team/team';

/** A rate limit that ends sooner than this is simply waited out. */
const shortWaitMs = 30_000;

/** Hands the messages of exchanges to the desks of a roster. */
export function deliveryTo(roster: Roster, definitionOf: (name: string) => Desk): Delivery {
  return {
    deliver(name, { delegation, isUrgent, ...message }) {
      const card: MessageCard | undefined = delegation && {
        kind: 'delegation',
        items: [{ text: message.text, file: delegation.file }],
      };
      const desk = roster.desk(definitionOf(name).name);
      // What others ask is kept out of the user's own conversation, and apart from each other.
      const isForStanding = ['user', 'office'].includes(message.from);
      const conversation =
        message.conversation ??
        (isForStanding ? undefined : desk.conversations.forQuestion(message.from, message.subject));
      const whole = { ...message, card, conversation };
      return isUrgent ? desk.steer(whole) : desk.deliver(whole);
    },
    tellLater: (name, text, conversation) => roster.desk(name).news.add(text, conversation),
    workOf: (name) => roster.desk(name).work,
    hasQueued: (name) => roster.desk(name).status.queued > 0,
    isSteered: (name) => roster.desk(name).isSteered,
    whyHeld(name) {
      const { state, detail, until = Infinity } = roster.desk(name).status;
      const isHeld = ['paused', 'in-terminal', 'rate-limited', 'retrying'].includes(state);
      return isHeld && until - Date.now() > shortWaitMs ? detail : undefined;
    },
    cannotWake: (name) =>
      roster.desk(name).isWaitingForRoom &&
      roster.all().every((desk) => !desk.isAwake || desk.isBlocked),
  };
}

/** Keeps exchanges in step with what happens at the desks. */
export function followDesks(exchanges: Exchanges, roster: Roster): void {
  roster.on('change', () => exchanges.review());
  roster.on('event', (_desk, event) => {
    if (event.type === 'tool-result') exchanges.sawToolResult(event.id, event.isError);
  });
  exchanges.on('change', () => roster.touch());
}
