import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { Work, type Mail, type Message, type Outcome } from './work';

const maxOpenWork = 1000;

/** A desk's open work, and the letters that wait for their turn. */
export class Inbox {
  private readonly works = new Set<Work>();
  private mail: Mail[] = [];

  constructor(private readonly onMail: () => void) {}

  get size(): number {
    return this.waiting().length;
  }

  open(message: Message): Work {
    if (this.works.size >= maxOpenWork) {
      throw new Refusal(t('This desk already has {0} messages waiting.', maxOpenWork));
    }
    const work = new Work(message, (mail) => {
      this.mail.push(mail);
      this.onMail();
    });
    this.works.add(work);
    void work.outcome.then(() => this.works.delete(work));
    work.add(message);
    return work;
  }

  /** Work that has begun is finished before new work is taken up; then priority, then arrival. */
  first(fits: (mail: Mail) => boolean = () => true): Mail | undefined {
    const rank = ({ work }: Mail): number =>
      work.isBegun ? -Infinity : (work.message.priority ?? 0);
    let best: Mail | undefined;
    for (const mail of this.waiting()) {
      if (fits(mail) && (!best || rank(mail) < rank(best))) best = mail;
    }
    return best;
  }

  remove(taken: Mail): void {
    this.mail = this.mail.filter((mail) => mail !== taken);
  }

  endAll(outcome: Outcome): void {
    for (const work of this.works) work.end(outcome);
  }

  private waiting(): Mail[] {
    return (this.mail = this.mail.filter(({ work }) => !work.isOver));
  }
}
