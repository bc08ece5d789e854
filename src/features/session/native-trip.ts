import { randomBytes } from 'node:crypto';
import { t } from '@vscode/l10n';
import { credentialOf } from '../../agents/claude/credential';
import {
  Messenger,
  type MessengerEvent,
  type MessengerLaunch,
} from '../../agents/claude/messenger';

const stepNames = ['asked', 'received', 'answered', 'returned'] as const;
type StepName = (typeof stepNames)[number];

interface Failure {
  cause: string;
  fix: string;
}

/** One round trip through Claude Code's own SendMessage. */
export interface NativeTrip {
  from: string;
  to: string;
  ok: boolean;
  steps: { name: StepName; ok: boolean; afterMs?: number; evidence?: string }[];
  answer?: string;
  costUsd: number;
  /** Whether the cost is billed by use. */
  metered: boolean;
  failure?: Failure & { step: StepName };
}

/**
 * Has one throwaway session fetch a secret that only a second one was given. A sender is told
 * "success" also for a message that is held or refused, so each leg counts only once its receiver
 * has recorded that very message.
 */
export async function proveNativeTrip(
  launch: MessengerLaunch & { version: string },
  timeoutSeconds: number,
  signal: AbortSignal,
): Promise<NativeTrip> {
  const [tag, secret] = [randomBytes(4).toString('hex'), randomBytes(8).toString('hex')];
  const [from, to] = [`desks-asker-${tag}`, `desks-receiver-${tag}`];
  const heard = { asker: [] as Heard[], receiver: [] as Heard[] };
  let start: number | undefined;

  let finish!: (failure?: Failure) => void;
  const finished = new Promise<Failure | undefined>((resolve) => (finish = resolve));
  const steps = (): NativeTrip['steps'] => stepsOf(heard, secret);
  const listener = (side: Heard[]) => (event: MessengerEvent) => {
    side.push({ ...event, afterMs: Math.round(performance.now() - (start ?? 0)) });
    const failure = failureIn(event, side, launch);
    if (failure || steps().every(({ ok }) => ok)) finish(failure);
    else if (start === undefined && Object.values(heard).every((events) => find(events, 'ready'))) {
      start = performance.now();
      asker.send(
        `Use SendMessage once to ask "${to}": "What is the check word?" Then end your turn.`,
      );
    }
  };

  const only =
    'The user is checking that messages between two sessions arrive. Message no other session.';
  const asker = new Messenger(
    launch,
    { name: from, instructions: `${only} Do not reply to the answer.` },
    listener(heard.asker),
  );
  const instructions = `${only} When you are asked for the check word, use SendMessage once to tell "${from}": "The check word is ${secret}."`;
  const receiver = new Messenger(launch, { name: to, instructions }, listener(heard.receiver));
  const timer = setTimeout(finish, timeoutSeconds * 1000, {
    cause: t('The round trip was not complete after {0} seconds.', timeoutSeconds),
    fix: t('Check that Claude Code is signed in and online, then try again.'),
  });

  signal.addEventListener('abort', () => finish({ cause: t('Its caller went away.'), fix: '' }));

  const failure = await finished;
  clearTimeout(timer);
  const trip = { from, to, steps: steps(), answer: find(heard.asker, 'received')?.text };
  if (failure) for (const messenger of [asker, receiver]) messenger.interrupt();
  await Promise.all([asker.finish(), receiver.finish()]);
  const cost = { costUsd: asker.costUsd + receiver.costUsd, metered: asker.isMetered };
  const step = trip.steps.find(({ ok }) => !ok)?.name;
  return { ...trip, ...cost, ok: !step, ...(step && failure && { failure: { step, ...failure } }) };
}

type Heard = MessengerEvent & { afterMs: number };

function find<Type extends Heard['type']>(
  events: Heard[],
  type: Type,
): Extract<Heard, { type: Type }> | undefined {
  return events.find((event): event is Extract<Heard, { type: Type }> => event.type === type);
}

function stepsOf(
  { asker, receiver }: Record<'asker' | 'receiver', Heard[]>,
  secret: string,
): NativeTrip['steps'] {
  const [question, answer] = [find(asker, 'sent'), find(receiver, 'sent')];
  const [taken, returned] = [find(receiver, 'received'), find(asker, 'received')];
  const isTheAnswer = returned?.id === answer?.id && returned?.text.includes(secret);
  const proofs = [
    question,
    taken?.id === question?.id ? taken : undefined,
    answer,
    isTheAnswer ? returned : undefined,
  ];
  return stepNames.map((name, index) => {
    const proof = proofs[index];
    if (!proof) return { name, ok: false };
    return { name, ok: true, afterMs: proof.afterMs, evidence: `${proof.type} msg_id ${proof.id}` };
  });
}

function failureIn(
  event: MessengerEvent,
  side: Heard[],
  launch: { version: string; env: Record<string, string> },
): Failure | undefined {
  const useAsk = t('Desks do not need it: their "ask" tool works on every version and provider.');
  switch (event.type) {
    case 'ready': {
      if (event.canMessage) return undefined;
      const cause =
        credentialOf(launch.env) === 'cloud-provider'
          ? t('Claude Code has no messaging between sessions on Bedrock, Vertex or Foundry.')
          : t(
              'Claude Code {0} offers no messaging between sessions here. Update it, and check that no setting denies SendMessage or ListAgents.',
              launch.version,
            );
      return { cause, fix: useAsk };
    }
    case 'blocked':
      return {
        cause:
          event.how === 'held'
            ? t('The receiver held the message for approval.')
            : t('The receiver refused the message.'),
        fix: t('Set "crossSessionInbound": "accept" in your Claude Code settings.'),
      };
    case 'unreachable':
      return { cause: t('No session was named "{0}".', event.to), fix: useAsk };
    case 'turn-ended':
      return find(side, 'sent')
        ? undefined
        : { cause: t('The model ended its turn without sending a message.'), fix: t('Try again.') };
    case 'failed':
      return {
        cause: event.cause,
        fix: t('Check that Claude Code is signed in and online, then try again.'),
      };
    default:
      return undefined;
  }
}
