/** @import { Notice } from '../core/wire.js' */
import { h } from 'preact';
import { api } from '../core/api.js';
import { ownNotices } from '../core/notices.js';
import { said, t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import 'texts:moderation';
import './notice.css';

/**
 * A word from the moderators. It is no dialog, so that it cannot cost anyone a game on the clock.
 * @param {{notice: Notice}} props
 */
export function ModeratorNotice({ notice }) {
  const onClick = async () => {
    await api(`api/me/notices/${notice.id}`, undefined, 'DELETE');
    ownNotices.set({ ...ownNotices.value, notices: ownNotices.value.notices.filter(({ id }) => id !== notice.id) });
  };
  return h(
    'aside',
    { class: 'moderator-notice advice', 'aria-label': t('app.moderation') },
    h('p', { role: 'status' }, said(notice.phrase, notice.message)),
    h(Button, { onClick }, t('app.close')),
  );
}
