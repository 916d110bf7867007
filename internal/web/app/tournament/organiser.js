/** @import { Standing, Tournament } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { download } from '../account/fetching.js';
import { api, useLink } from '../core/api.js';
import { paragraphOf, t } from '../core/text.js';
import { Invite } from '../room/invite.js';
import { Button } from '../ui/controls.js';
import { Confirm, Dialog } from '../ui/dialog.js';
import { complain } from '../ui/notices.js';
import { dashed } from './words.js';

/**
 * Sends one of the organiser's orders. The socket brings its effect.
 * @param {string} code
 * @param {string} action
 * @param {object} [body]
 */
export const order = (code, action, body = {}) => api(`api/tournaments/${code}/${action}`, body);

/** @param {{tournament: Tournament}} props */
export function OrganiserCard({ tournament }) {
  const { code, status, round, entrants, pausedAt, nextRoundAt } = tournament;
  const [open, setOpen] = useState('');
  const onClose = () => setOpen('');
  const save = (/** @type {string} */ file) => download(`api/tournaments/${code}/${file}`, `${code}-${file}`);
  const button = (/** @type {string} */ text, /** @type {() => unknown} */ onClick, kind = '') =>
    h(Button, { key: text, kind, onClick }, text);
  const start = { kind: 'primary', disabled: entrants < 2, onClick: () => order(code, 'start') };
  const running = status === 'playing' && !pausedAt;
  const end = status === 'waiting' ? t('event.callOff') : t('event.end');
  const onConfirm = () => order(code, 'end').catch(complain);
  return h(
    'section',
    { class: 'card organiser' },
    h('h2', null, t('event.organiser')),
    h(
      'div',
      { class: 'actions' },
      status === 'waiting' && h(Button, start, t('event.start')),
      running && button(t('event.pause'), () => order(code, 'pause')),
      pausedAt && button(t('event.resume'), () => order(code, 'resume'), 'primary'),
      running && nextRoundAt && button(t('event.next'), () => order(code, 'next', { round: round + 1 }), 'primary'),
      status !== 'finished' && button(end, () => setOpen('end')),
    ),
    h('p', { class: 'muted' }, status === 'waiting' && entrants < 2 ? t('event.needTwo') : t('event.choosePlayer')),
    h(
      'div',
      { class: 'actions' },
      round > 0 && button(t('event.csv'), () => save('results.csv')),
      round > 0 && button(t('event.records'), () => save('records.zip')),
      button(t('event.otherDevice'), () => setOpen('pass')),
    ),
    open === 'end' &&
      h(Confirm, { title: t('event.endTitle'), text: t('event.endText'), action: end, onConfirm, onClose }),
    open === 'pass' && h(PassDialog, { tournament, onClose }),
  );
}

/**
 * Shows the pass for a guest's place, or without one for the organiser's.
 * @param {{tournament: Tournament, standing?: Standing, onClose: () => void}} props
 */
export function PassDialog({ tournament: { code, group }, standing, onClose }) {
  const [{ pass, qr }, setPass] = useState({ pass: '', qr: /** @type {string[]} */ ([]) });
  const page = useLink(`t/${code}`).href;
  const scan = t('event.passScan'); // A group's tournament has no form for typing a pass.
  useEffect(() => {
    order(code, 'pass', { player: standing?.player, page }).then(setPass, (why) => {
      onClose();
      complain(why);
    });
  }, []);
  return h(
    Dialog,
    { title: standing ? t('event.moveTitle', { name: standing.name }) : t('event.otherDevice'), onClose },
    h('p', null, paragraphOf(group ? [scan] : [scan, t('event.passType', { code: dashed(code) })])),
    pass && h(Invite, { code: pass, qr, page: `t/${code}#pass=${pass}`, label: t('event.pass') }),
    h('p', { class: 'advice' }, standing ? t('event.guestPass') : t('event.organiserPass')),
  );
}
