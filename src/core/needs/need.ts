import type { Question } from '../agent/tool-use';

export interface Choice {
  id: string;
  label: string;
  /** `desks gate approve` takes the first choice that approves, and `deny` the first that does not. */
  approves: boolean;
  /** It changes no standing approval, trust or sandbox. Only such a choice is offered on a phone. */
  isOneOff?: boolean;
}

export interface Fact {
  label: string;
  text: string;
}

/** Something that waits for the user. */
export interface Need {
  id: string;
  at: number;
  desk: string;
  /** A notice holds nothing up, and stays until it is dismissed. */
  kind: 'permission' | 'question' | 'gate' | 'notice';
  /** One line, such as "Run a command". */
  title: string;
  /** The exact action, to be shown verbatim. */
  action?: string;
  /** What else helps the user to decide: the rule, the desk's plan, a recommendation. */
  facts?: Fact[];
  tool: string;
  input: unknown;
  choices: Choice[];
  /** For a question: each needs an entry in `Answer.answers`. */
  questions?: Question[];
  /** It takes words of the user's with its approval, but needs none. They come as `Answer.reason`. */
  isRepliable?: boolean;
  /** What the work that waits is for, such as `ticket:ID`. */
  subject?: string;
  /** Of a notice: desks cannot work while its cause lasts. */
  haltsWork?: true;
}

export interface Answer {
  /** The id of a choice. `withdrawn` means that nobody chose: the desk or the office stopped. */
  choice: string;
  approves: boolean;
  /** The user's reason, which the desk reads. */
  reason?: string;
  /** By the text of the question. */
  answers?: Record<string, string>;
}

/**
 * A need with its keys masked. What asks for approval is shown as it is, and so is the text of a
 * question, by which its answer is found.
 */
export function maskedNeed<Any extends Omit<Need, 'id' | 'at'>>(
  need: Any,
  mask: <Words>(words: Words) => Words,
): Any {
  const { kind, questions } = need;
  if (kind === 'gate' || kind === 'permission') return need;
  return { ...mask(need), ...(questions && { questions }) };
}

/** What halts work comes first, since no other answer gets that going. Then the oldest. */
export function byPrecedence(a: Need, b: Need): number {
  return Number(!a.haltsWork) - Number(!b.haltsWork) || a.at - b.at;
}

/** The id and time of a new need. */
export function stamp(): Pick<Need, 'id' | 'at'> {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return { id: random.toString(16).padStart(8, '0'), at: Date.now() };
}
