import { h } from 'preact';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { progressTrouble, syncProgress } from './progress.js';

/** Says so while an account's progress has not arrived, or has not been saved. */
export function ProgressNote() {
  const trouble = useStore(progressTrouble);
  if (!trouble) return null;
  return h(
    'div',
    { class: 'actions progress-trouble', role: 'status' },
    h('span', { class: 'muted' }, t(trouble === 'unsaved' ? 'progress.unsaved' : 'progress.unloaded')),
    h(Button, { kind: 'quiet', onClick: syncProgress }, t('app.tryAgain')),
  );
}
