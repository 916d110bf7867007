import { h } from 'preact';
import { engineHere } from '../core/device.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { engineSize, fetchEngine, removeEngine } from './download.js';

/** @param {{onClose: () => void}} props */
export function OfflineDialog({ onClose }) {
  const here = useStore(engineHere);
  return h(
    Dialog,
    { title: t('app.playOffline'), onClose },
    h('p', null, t('offline.offer')),
    h('p', { role: 'status' }, here && h('strong', null, t('offline.ready'))),
    h(
      'div',
      { class: 'actions end' },
      here
        ? h(Button, { onClick: removeEngine }, t('offline.remove'))
        : h(Button, { kind: 'primary', onClick: fetchEngine }, t('offline.download', { size: engineSize() })),
    ),
  );
}
