/** @import { Scene } from '../core/wire.js' */
import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../core/text.js';
import { Button } from './controls.js';
import { lazyDialog } from './dialog.js';

export const ConcernDialog = lazyDialog(() => import('../moderation/concern.js'), 'ConcernDialog');

/** @typedef {{player?: string, name: string}} Other */

/**
 * Offers to hide, block or report one of some people. It draws nothing if there are none.
 * @param {{others: Other[], scene?: Scene}} props the likeliest comes first
 */
export function ConcernButton({ others, scene }) {
  const [open, setOpen] = useState(false);
  if (others.length === 0) return null;
  return h(
    Fragment,
    null,
    h(Button, { kind: 'quiet', onClick: () => setOpen(true) }, t('app.concern')),
    open && h(ConcernDialog, { others, scene, onClose: () => setOpen(false) }),
  );
}
