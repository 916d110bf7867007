/** @import { DeviceCode, DeviceList } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, Refusal, useLink } from '../core/api.js';
import { t } from '../core/text.js';
import { dateText } from '../core/words.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';
import { QRCode } from '../ui/qr.js';
import { Pending, useAnswer } from './fetching.js';
import { AccountForm, PasswordField } from './forms.js';

const WATCH_MS = 2000;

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

  const [asking, setAsking] = useState(false);
  const add = async (/** @type {Record<string, string>} */ { password }) => {
    setOffer({ code: await api('api/me/codes', { page: page.href, password }), known: sessions.map(({ id }) => id) });
    setAsking(false);
  };
  // Only a session that has just begun may do without the password.
  const tryToAdd = () =>
    add({}).catch((why) =>
      why instanceof Refusal && why.code === 'bad_login' ? setAsking(true) : Promise.reject(why),
    );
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
      h(Button, { onClick: tryToAdd, disabled: !data }, t('signin.addDevice')),
      sessions.length > 2 && h(Button, { onClick: () => end('others') }, t('signin.endOthers')),
    ),
    asking &&
      h(
        Dialog,
        { title: t('signin.addDevice'), onClose: () => setAsking(false) },
        h(
          AccountForm,
          { action: t('signin.continue'), onSubmit: add },
          h(PasswordField, { label: t('signin.currentPassword') }),
        ),
      ),
    offer && h(CodeDialog, { ...offer.code, page: page.href, onClose: () => setOffer(null) }),
  );
}

/** @param {DeviceCode & {page: string, onClose: () => void}} props */
function CodeDialog({ code, expiresIn, qr = [], page, onClose }) {
  return h(
    Dialog,
    { title: t('signin.addDevice'), onClose },
    h('p', { class: 'wraps' }, t('signin.addDeviceHow', { page })),
    h(QRCode, { class: 'device-qr', rows: qr, label: t('signin.qr') }),
    h('strong', { class: 'secret' }, `${code.slice(0, 4)}-${code.slice(4)}`),
    h('small', null, t('signin.addDeviceWarning', { count: Math.round(expiresIn / 60) })),
  );
}
