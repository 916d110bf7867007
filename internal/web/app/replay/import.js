import { h } from 'preact';
import { t } from '../core/text.js';
import { Dialog } from '../ui/dialog.js';
import { importRecord } from './reading.js';
import { RecordForm } from './record-form.js';
import 'texts:importing,records';
import './import.css';

/** @param {{onClose: () => void}} props */
export function ImportDialog({ onClose }) {
  return h(
    Dialog,
    { title: t('importing.title'), onClose },
    h(RecordForm, { intro: t('importing.intro'), example: '3,3\n(1, 0) - (1, 1)', onOpen: importRecord }),
  );
}
