/** @import { Room } from '../core/types.js' */
/** @import { Source } from './record-form.js' */
import { h } from 'preact';
import { request } from '../core/api.js';
import { load } from '../core/load.js';
import { navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { Dialog } from '../ui/dialog.js';
import { RecordForm } from './record-form.js';

export const needs = { text: ['importing'], styles: ['replay/import.css'] };
await load(Promise.resolve({ needs }));

/** @param {{onClose: () => void}} props */
export function ImportDialog({ onClose }) {
  const onOpen = async (/** @type {Source} */ { bytes, size }) => {
    const init = { method: 'POST', body: bytes, headers: { 'Content-Type': 'text/plain' } };
    const room = /** @type {Room} */ (
      await (await request(`api/records?${new URLSearchParams({ size })}`, init)).json()
    );
    navigate(`r/${room.code}/${room.game}`);
  };
  return h(
    Dialog,
    { title: t('importing.title'), onClose },
    h(RecordForm, { intro: t('importing.intro'), example: '3,3\n(1, 0) - (1, 1)', onOpen }),
  );
}
