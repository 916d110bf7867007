/** @import { Terms } from '../challenge/challenges.js' */
import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Button } from './controls.js';
import { lazyDialog } from './dialog.js';
import { IconButton } from './icons.js';

const ChallengeDialog = lazyDialog(() => import('../challenge/dialog.js'), 'ChallengeDialog');

/**
 * Challenges a registered player. It draws nothing beside one's own name.
 * @param {object} props
 * @param {string} props.handle
 * @param {boolean} [props.program] even a guest may challenge a program
 * @param {Partial<Terms>} [props.terms] what the dialog begins with
 * @param {boolean} [props.named] shows the handle on the button
 * @param {string} [props.kind] a Button's, or 'icon' for a table's row
 */
export function ChallengeButton({ handle, program, terms, named, kind }) {
  const [open, setOpen] = useState(false);
  if (useStore(account)?.handle.toLowerCase() === handle.toLowerCase()) return null;
  const label = t('app.challengeWho', { name: handle });
  const onClick = () => setOpen(true);
  return h(
    Fragment,
    null,
    kind === 'icon'
      ? h(IconButton, { icon: 'swords', label, onClick })
      : h(Button, { kind, 'aria-label': label, onClick }, named ? label : t('app.challenge')),
    open && h(ChallengeDialog, { handle, program, terms, onClose: () => setOpen(false) }),
  );
}
