import { h } from 'preact';

const PATHS = {
  menu: 'M4 7h16M4 12h16M4 17h16',
  close: 'M6 6l12 12M18 6L6 18',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  up: 'M6 15l6-6 6 6',
  down: 'M6 9l6 6 6-6',
  back: 'M15 6l-6 6 6 6',
  forward: 'M9 6l6 6-6 6',
  first: 'M18 6l-6 6 6 6M7 6v12',
  last: 'M6 6l6 6-6 6M17 6v12',
  rewind: 'M12 6l-6 6 6 6M19 6l-6 6 6 6',
  skip: 'M12 6l6 6-6 6M5 6l6 6-6 6',
  play: 'M8 5v14l11-7z',
  pause: 'M9 5v14M15 5v14',
  send: 'M5 12h14M13 6l6 6-6 6',
  sound: 'M4 10v4h3l5 4V6l-5 4zM16 9q2.5 3 0 6M18.5 6q5 6 0 12',
  muted: 'M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5',
  eye: 'M2 12q10-13 20 0-10 13-20 0M12 10a2 2 0 100 4 2 2 0 000-4',
  person: 'M12 4a4 4 0 100 8 4 4 0 000-8M4 20q2-5 8-5t8 5',
  swords: 'M4 4l11 11M20 4L9 15M13 17l4-4M7 13l4 4M15 15l5 5M9 15l-5 5',
  flag: 'M6 21V4h12l-3 4 3 4H6',
  pencil: 'M4 20l1-5L16 4l4 4L9 19z',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName}} props */
export function Icon({ name }) {
  return h(
    'svg',
    { class: name === 'send' ? 'icon onward' : 'icon', viewBox: '0 0 24 24', 'aria-hidden': true },
    h('path', { d: PATHS[name] }),
  );
}

/** @param {{icon: IconName, label: string, onClick?: () => void, disabled?: boolean}} props */
export function IconButton({ icon, label, onClick, disabled }) {
  const type = onClick ? 'button' : 'submit';
  return h(
    'button',
    { type, class: 'icon-button', 'aria-label': label, title: label, onClick, disabled },
    h(Icon, { name: icon }),
  );
}
