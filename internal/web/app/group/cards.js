/** @import { Pupil } from '../core/wire.js' */
import { h } from 'preact';
import { useLink } from '../core/api.js';
import { t } from '../core/text.js';
import { ThisMachineOnly } from '../room/invite.js';
import { Button } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { QRCode } from '../ui/qr.js';

/**
 * The cards that the server has just made, laid out to be printed and cut.
 * @param {{title: string, pupils: Pupil[], onDone: () => void}} props
 */
export function CardSheet({ title, pupils, onDone }) {
  const link = useLink('card');
  const cards = pupils.map(({ player, name, handle, card, qr = [] }) =>
    h(
      'li',
      { key: player },
      h(QRCode, { rows: qr, label: t('signin.qr') }),
      h(
        'div',
        null,
        h('b', null, h('bdi', null, name)),
        h('span', null, handle),
        h('code', { class: 'card-code' }, card),
        h('code', null, `${link.host}${link.pathname}`),
      ),
    ),
  );
  return h(
    Page,
    { title, layout: 'account groups sheet' },
    h(
      'div',
      { class: 'account-title' },
      h('h1', null, h('bdi', null, title)),
      h(
        'div',
        { class: 'actions' },
        h(Button, { kind: 'primary', onClick: () => print() }, t('group.print')),
        h(Button, { onClick: onDone }, t('group.done')),
      ),
    ),
    h('p', { class: 'intro' }, t('group.cardsHint')),
    h(ThisMachineOnly, { link }),
    h('ul', { class: 'pupil-cards' }, cards),
  );
}
