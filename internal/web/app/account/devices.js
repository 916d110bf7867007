/** @import { DeviceCode, DeviceList } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, useLink } from '../core/api.js';
import { t } from '../core/text.js';
import { dateText } from '../core/words.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';
import { Pending, useAnswer } from './fetching.js';

const WATCH_MS = 2000;
const QUIET_ZONE = 4; // the white margin that scanners need, in modules

/** The player's sessions, and the way to add one. */
export function Devices() {
  /** @type {{data?: DeviceList, error?: unknown, reload: () => void}} */
  const { data, error, reload } = useAnswer('api/sessions');
  const page = useLink('signin');
  const [offer, setOffer] = useState(/** @type {{code: DeviceCode, known: string[]} | null} */ (null));
  const sessions = data?.sessions ?? [];
  const arrived = offer && sessions.some(({ id }) => !offer.known.includes(id));
  useEffect(() => {
    if (!offer) return;
    if (arrived) {
      setOffer(null);
      return toast(t('signin.deviceAdded'));
    }
    const watching = setInterval(reload, WATCH_MS);
    const expiry = setTimeout(() => setOffer(null), offer.code.expiresIn * 1000);
    return () => {
      clearInterval(watching);
      clearTimeout(expiry);
    };
  }, [offer, arrived]);

  const add = async () =>
    setOffer({ code: await api('api/me/codes', { page: page.href }), known: sessions.map(({ id }) => id) });
  const end = (/** @type {string} */ id) => api(`api/sessions/${id}`, undefined, 'DELETE').then(reload);
  const rows = sessions.map(({ id, name, seenAt, current }) =>
    h(
      'li',
      { key: id },
      h(
        'span',
        { class: 'who' },
        h('span', { class: 'name' }, name || t('signin.unknownDevice')),
        h('small', null, current ? t('signin.thisDevice') : t('signin.lastUsed', { when: dateText(seenAt) })),
      ),
      !current && h(Button, { kind: 'quiet', onClick: () => end(id) }, t('signin.endSession')),
    ),
  );
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('signin.devices')),
    data ? h('ul', { class: 'rows' }, rows) : h(Pending, { error }),
    h(
      'div',
      { class: 'actions' },
      h(Button, { onClick: add, disabled: !data }, t('signin.addDevice')),
      sessions.length > 2 && h(Button, { onClick: () => end('others') }, t('signin.endOthers')),
    ),
    offer && h(CodeDialog, { ...offer.code, page: page.href, onClose: () => setOffer(null) }),
  );
}

/** @param {DeviceCode & {page: string, onClose: () => void}} props */
function CodeDialog({ code, expiresIn, qr = [], page, onClose }) {
  const side = qr.length + 2 * QUIET_ZONE;
  const modules = qr.flatMap((row, y) => Array.from(row, (dark, x) => (dark === '1' ? `M${x} ${y}h1v1h-1z` : '')));
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h(
    Dialog,
    { title: t('signin.addDevice'), onClose },
    h('p', { class: 'wraps' }, t('signin.addDeviceHow', { page })),
    h(
      'svg',
      { class: 'device-qr', viewBox, role: 'img', 'aria-label': t('signin.qr') },
      h('path', { d: modules.join('') }),
    ),
    h('strong', { class: 'secret' }, `${code.slice(0, 4)}-${code.slice(4)}`),
    h('small', null, t('signin.addDeviceWarning', { count: Math.round(expiresIn / 60) })),
  );
}
