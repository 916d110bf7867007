import { h } from 'preact';
import { useRef } from 'preact/hooks';
import { useLink } from '../core/api.js';
import { Button } from '../ui/controls.js';
import { toast } from '../ui/notices.js';

const LOOPBACK = /^(localhost|.+\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;

/**
 * A room's code, link and QR code.
 * @param {{code: string}} props
 */
export function Invite({ code }) {
  const link = useLink(`r/${code}`);
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const select = () => field.current?.select();
  const copy = async () => {
    select();
    // There is no clipboard on plain http, where the older way still works.
    const copied = await Promise.resolve(navigator.clipboard?.writeText(link.href) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand('copy'),
    );
    toast(copied ? 'Link copied.' : 'The link is selected: copy it from there.');
  };
  const share = () => navigator.share({ title: 'Dots and Boxes', url: link.href }).catch(() => {}); // or dismissed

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
        value: link.href,
        'aria-label': 'Invite link',
        onFocus: select,
      }),
      h(Button, { onClick: copy }, 'Copy'),
      'share' in navigator && h(Button, { onClick: share }, 'Share'),
    ),
    h(
      'div',
      { class: 'invite-code' },
      h(
        'p',
        null,
        h('small', null, 'Room code'),
        h('strong', { class: 'code' }, `${code.slice(0, 4)}-${code.slice(4)}`),
      ),
      h('img', { src: `assets/qr.svg?link=${encodeURIComponent(link.href)}`, alt: 'QR code of the invite link' }),
    ),
    LOOPBACK.test(link.hostname) &&
      h(
        'p',
        { class: 'advice' },
        'This link opens only on this computer. To let in others on your network, start the server with ',
        h('code', null, `--addr 0.0.0.0:${link.port || 80}`),
        ' and open the network address that it prints.',
      ),
  );
}
