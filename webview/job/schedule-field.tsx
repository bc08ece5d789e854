import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { jobPage } from '../../src/features/job/editor/contract';
import { cronOf, hourSteps, lastDay, type Timetable } from '../../src/features/job/timetable';
import { ChoiceField, type Bound } from '../frame/fields';
import { language } from '../frame/format';
import { ListField } from '../frame/list-fields';
import type { Send } from '../frame/page';
import { Checkbox, IconButton } from '../frame/toolkit';
import { useAnswer } from '../settings/form-page';

export function ScheduleField(props: Bound<Timetable> & { send: Send<typeof jobPage> }): VNode {
  const { value, onChange, send } = props;
  const { repeat } = value;
  const set = (changes: Partial<Timetable>): void => onChange({ ...value, ...changes });
  const days = Array.from({ length: 31 }, (_, index) => String(index + 1));
  return (
    <>
      <div class="field-row">
        <ChoiceField
          label={t('Schedule')}
          value={repeat}
          options={[
            { value: 'never', label: t('No schedule') },
            { value: 'daily', label: t('Every day') },
            { value: 'weekdays', label: t('Monday to Friday') },
            { value: 'weekly', label: t('Every week') },
            { value: 'monthly', label: t('Every month') },
            { value: 'hourly', label: t('Every few hours') },
            { value: 'cron', label: t('Other (cron)') },
          ]}
          // The lines start as the schedule so far.
          onChange={(repeat) => set({ repeat, lines: [cronOf(value) ?? []].flat() })}
        />
        {repeat === 'monthly' && (
          <ChoiceField
            label={t('Day of the month')}
            value={value.day}
            options={[
              ...days.map((day) => ({ value: day, label: day })),
              { value: lastDay, label: t('The last day') },
            ]}
            onChange={(day) => set({ day })}
          />
        )}
        {repeat === 'hourly' && (
          <ChoiceField
            label={t('Hours between runs')}
            value={String(value.hours)}
            options={hourSteps.map(String).map((hours) => ({ value: hours, label: hours }))}
            onChange={(hours) => set({ hours: Number(hours) })}
          />
        )}
      </div>
      {repeat === 'weekly' && (
        <Weekdays value={value.weekdays} onChange={(weekdays) => set({ weekdays })} />
      )}
      {['daily', 'weekdays', 'weekly', 'monthly'].includes(repeat) && (
        <Times value={value.times} onChange={(times) => set({ times })} />
      )}
      {repeat === 'cron' && (
        <ListField
          label={t('Minute, hour, day, month and weekday')}
          placeholder={t('For example: {0}', '*/30 9-17 * * 1-5')}
          value={value.lines}
          onChange={(lines) => set({ lines })}
        />
      )}
      {repeat !== 'never' && <NextRuns timetable={value} send={send} />}
    </>
  );
}

function Weekdays({ value, onChange }: Bound<number[]>): VNode {
  return (
    <div class="row wrap checks">
      {[1, 2, 3, 4, 5, 6, 0].map((day) => (
        <Checkbox
          key={day}
          checked={value.includes(day)}
          onChange={(isOn) => onChange(isOn ? [...value, day] : value.filter((one) => one !== day))}
        >
          {/* 2023 began on a Sunday. */}
          {new Date(2023, 0, 1 + day).toLocaleString(language, { weekday: 'short' })}
        </Checkbox>
      ))}
    </div>
  );
}

function Times({ value, onChange }: Bound<string[]>): VNode {
  return (
    <div class="row wrap">
      {value.map((time, index) => (
        <span key={index} class="row tight">
          <input
            type="time"
            class="text-input"
            aria-label={t('Time {0}', index + 1)}
            value={time}
            onInput={({ currentTarget }) => onChange(value.with(index, currentTarget.value))}
          />
          {value.length > 1 && (
            <IconButton
              icon="close"
              label={t('Remove {0}', time)}
              onClick={() => onChange(value.toSpliced(index, 1))}
            />
          )}
        </span>
      ))}
      <button type="button" class="link" onClick={() => onChange([...value, '18:00'])}>
        {t('Add a Time')}
      </button>
    </div>
  );
}

function NextRuns({
  timetable,
  send,
}: {
  timetable: Timetable;
  send: Send<typeof jobPage>;
}): VNode {
  const reply = useAnswer(timetable, (input) => send('readSchedule', input));
  const shown = (at: number): string =>
    new Date(at).toLocaleString(language, {
      ...{ weekday: 'short', month: 'short', day: 'numeric' },
      ...{ hour: 'numeric', minute: '2-digit', hourCycle: 'h23' },
    });
  return (
    <div role="status">
      {reply?.ok ? (
        <>
          <p>{t('It runs {0}.', reply.value.words)}</p>
          <p class="muted">{t('Next: {0}', reply.value.nextRuns.map(shown).join(' · '))}</p>
        </>
      ) : (
        <p class="muted">{Object.values(reply?.fields ?? {})[0]}</p>
      )}
    </div>
  );
}
