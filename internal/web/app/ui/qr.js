import { h } from 'preact';

const QUIET_ZONE = 4; // the white margin that scanners need, in modules

/**
 * A QR code from its rows. A link with a secret in it is drawn so, since a picture's address would get into logs.
 * @param {{rows: string[], label: string, class?: string}} props
 */
export function QRCode({ rows, label, ...rest }) {
  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) => Array.from(row, (dark, x) => (dark === '1' ? `M${x} ${y}h1v1h-1z` : '')));
  const box = { x: -QUIET_ZONE, y: -QUIET_ZONE, width: side, height: side };
  return h(
    'svg',
    {
      ...rest,
      viewBox: Object.values(box).join(' '),
      role: 'img',
      'aria-label': label,
      'shape-rendering': 'crispEdges',
    },
    h('rect', { ...box, rx: 2, fill: '#fff' }),
    h('path', { d: modules.join(''), fill: '#000' }),
  );
}
