import type { Gist } from '../desk/entry';
import type { Roster } from '../desk/roster';
import type { Exchanges } from '../exchange/exchanges';
import type { Post } from '../exchange/post';
import type { Desk } from '../team/team';

/** A rate limit that ends sooner than this is simply waited out. */
const shortWaitMs = 30_000;

/** The way from exchanges to desks. */
export function postOf(roster: Roster, definitionOf: (name: string) => Desk): Post {
  return {
    deliver(name, { delegation, ...message }) {
      const gist: Gist | undefined = delegation && {
        occasion: 'delegation',
        items: [{ text: message.text, file: delegation.file }],
      };
      const desk = roster.desk(definitionOf(name).name);
      // What others ask is kept out of the user's own conversation, and apart from each other.
      const isForStanding = ['user', 'office'].includes(message.from);
      const conversation =
        message.conversation ??
        (isForStanding ? undefined : desk.conversations.forQuestion(message.from, message.subject));
      const asker = roster.all().find((other) => other.name === message.from);
      const asking = asker?.work?.conversation;
      const onAddition = (text: string): void => {
        const [who, what] = [name, text].map((words) => JSON.stringify(words));
        asker?.news.add(`The desk ${who} has added this to its earlier answer: ${what}`, asking);
      };
      return desk.deliver({ ...message, gist, conversation, onAddition });
    },
    workOf: (name) => roster.desk(name).work,
    hasMail: (name) => roster.desk(name).status.queued > 0,
    hindrance(name) {
      const { state, detail, until = Infinity } = roster.desk(name).status;
      const isHeld = ['paused', 'in-terminal', 'rate-limited', 'retrying'].includes(state);
      return isHeld && until - Date.now() > shortWaitMs ? detail : undefined;
    },
    isShutOut: (name) =>
      roster.desk(name).isWaitingForRoom &&
      roster.all().every((desk) => !desk.isAwake || desk.isBlocked),
  };
}

/** The way from desks back to exchanges. */
export function reportTo(exchanges: Exchanges, roster: Roster): void {
  roster.on('change', () => exchanges.review());
  roster.on('event', (_desk, event) => {
    if (event.type === 'tool-result') exchanges.sawToolResult(event.id, event.isError);
  });
  exchanges.on('change', () => roster.touch());
}
