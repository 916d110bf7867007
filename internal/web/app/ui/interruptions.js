// What any page may have to stop for: a step that would cost a game, and a sign-in that has ended.
import { h } from 'preact';
import { leaving } from '../core/leaving.js';
import { signedOutElsewhere } from '../core/profile.js';
import { path } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Confirm, Dialog } from './dialog.js';

export function Interruptions() {
  const [asked, handle] = [useStore(leaving), useStore(signedOutElsewhere)];
  if (handle) {
    const onClose = () => signedOutElsewhere.set('');
    const href = path.value ? `signin?next=${path.value}` : 'signin';
    return h(
      Dialog,
      { title: t('home.signedOutTitle'), onClose },
      h('p', null, t('home.signedOutText', { handle })),
      h('div', { class: 'actions end' }, h('a', { class: 'button primary', href, onClick: onClose }, t('app.signIn'))),
    );
  }
  return (
    asked &&
    h(Confirm, {
      title: t('room.inGameTitle'),
      text: t(asked.ifAway === 'forfeit' ? 'room.leaveStrict' : 'room.leaveCasual'),
      action: t('room.leaveAnyway'),
      onConfirm: () => asked.answer(true),
      onClose: () => queueMicrotask(() => asked.answer(false)), // confirming closes first
    })
  );
}
