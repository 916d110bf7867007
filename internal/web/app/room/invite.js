import { h } from 'preact';
import { useRef } from 'preact/hooks';
import { useLink } from '../core/api.js';
import { rich, t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { toast } from '../ui/notices.js';
import { QRCode } from '../ui/qr.js';

const LOOPBACK = /^(localhost|.+\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;

/**
 * A code, with the link and the QR code of its page, which is a room's unless one is given.
 * @param {{code: string, page?: string, label?: string, qr?: string[]}} props
 */
export function Invite({ code, page = `r/${code}`, label = t('app.roomCode'), qr }) {
  const link = useLink(page);
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const select = () => field.current?.select();
  const copy = async () => {
    select();
    // There is no clipboard on plain http, where the older way still works.
    const copied = await Promise.resolve(navigator.clipboard?.writeText(link.href) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand('copy'),
    );
    toast(copied ? t('room.copied') : t('room.selected'));
  };
  const share = () => navigator.share({ title: t('app.dotsAndBoxes'), url: link.href }).catch(() => {}); // or dismissed

  return h(
    'div',
    { class: 'invite' },
    h(
      'div',
      { class: 'inline-form' },
      h('input', {
        ref: field,
        type: 'text',
        readOnly: true,
        dir: 'ltr',
        value: link.href,
        'aria-label': t('room.inviteLink'),
        onFocus: select,
      }),
      h(Button, { onClick: copy }, t('room.copy')),
      'share' in navigator && h(Button, { onClick: share }, t('room.share')),
    ),
    h(
      'div',
      { class: 'invite-code' },
      h('p', null, h('small', null, label), h('strong', { class: 'code' }, code.match(/\w{4}/g)?.join('-'))),
      qr
        ? h(QRCode, { rows: qr, label: t('room.qr') })
        : h('img', { src: `assets/qr.svg?link=${encodeURIComponent(link.href)}`, alt: t('room.qr') }),
    ),
    h(ThisMachineOnly, { link }),
  );
}

/**
 * Warns of a link that no other device can open.
 * @param {{link: URL}} props
 */
export function ThisMachineOnly({ link }) {
  const flag = h('code', null, `--addr 0.0.0.0:${link.port || 80}`);
  return LOOPBACK.test(link.hostname) ? h('p', { class: 'advice' }, rich('room.loopback', { flag })) : null;
}
