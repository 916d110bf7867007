/** @import { Holiday } from '../core/wire.js' */
import { h } from 'preact';
import { api } from '../core/api.js';
import { locale, t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { useAnswer } from './fetching.js';
import { AccountForm, Field } from './forms.js';

const ROUTE = 'api/me/holiday';
const USUAL_DAYS = 7;

/** Stops the account's slow clocks, and lets them go on. */
export function HolidayCard() {
  /** @type {{data?: Holiday, reload: () => void}} */
  const { data, reload } = useAnswer(ROUTE);
  if (!data) return null;
  const { until, daysLeft } = data;
  const onSubmit = (/** @type {Record<string, string>} */ { days }) =>
    api(ROUTE, { days: Number(days) }, 'PUT').then(reload);
  const field = { name: 'days', type: 'number', min: 1, max: daysLeft, defaultValue: Math.min(USUAL_DAYS, daysLeft) };
  const time = until && new Date(until).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('holiday.title')),
    h('p', { class: 'muted' }, t('holiday.about', { days: daysLeft })),
    time
      ? h(
          'div',
          { class: 'actions' },
          h('p', { role: 'status' }, t('holiday.stopped', { time })),
          h(Button, { onClick: () => api(ROUTE, undefined, 'DELETE').then(reload) }, t('holiday.end')),
        )
      : daysLeft > 0 &&
          h(
            AccountForm,
            { action: t('holiday.begin'), kind: '', onSubmit },
            h(Field, { label: t('holiday.days'), ...field }),
          ),
  );
}
