/** @import { Action, Chat, Report, Scene } from '../core/wire.js' */
import { Fragment, h } from 'preact';
import { locale, t } from '../core/text.js';
import { dateText, facts } from '../core/words.js';
import { ActButton, actionText } from './act.js';
import { reportReasons } from './concern.js';

/** @param {{player: string, name?: string}} props */
export const PlayerLink = ({ player, name }) =>
  h('a', { href: `mod/players/${player}` }, h('bdi', null, name || t('mod.guest')));

/** @param {{scene: Scene}} props */
export function SceneLink({ scene: { room, game, tournament, group } }) {
  if (room) return h('a', { href: `r/${room}${game ? `/${game}` : ''}` }, t('mod.room', { code: room }));
  if (tournament) return h('a', { href: `t/${tournament}` }, t('mod.tournament', { code: tournament }));
  return group ? h('a', { href: `g/${group}` }, t('mod.group', { code: group })) : null;
}

/** @param {{scene: Scene, report?: string, onDone: () => void}} props */
export function SceneActions({ scene: { room, tournament, group }, report, onDone }) {
  return h(
    Fragment,
    null,
    room && h(ActButton, { request: { action: 'close', room, report }, name: room, onDone }),
    (tournament || group) && h(ActButton, { request: { action: 'rename', tournament, group, report }, onDone }),
    tournament && h(ActButton, { request: { action: 'delist', tournament, report }, onDone }),
  );
}

/** @param {{chat: Chat[], marked?: string}} props marked is the player whose lines stand out */
export function ChatLines({ chat, marked }) {
  const lines = chat.map(({ player, name, text }) =>
    h('p', { class: player === marked ? 'marked' : '' }, h(PlayerLink, { player, name }), ' ', h('bdi', null, text)),
  );
  const region = { class: 'evidence', role: 'group', 'aria-label': t('mod.chat'), tabIndex: 0 };
  return lines.length > 0 ? h('div', region, h('div', null, lines)) : null;
}

/** @param {{report: Report, onDone: () => void}} props */
export function ReportCard({ report, onDone }) {
  const { id, player, name, room, game, status, reported, punished } = report;
  const reason = reportReasons().find(([one]) => one === report.reason)?.[1];
  const outcome = status !== 'open' && t(status === 'resolved' ? 'mod.resolve' : 'mod.dismiss');
  const against = /** @type {const} */ (['mute', 'ban', 'rename']).map((action) =>
    h(ActButton, { request: { action, player, report: id }, name, onDone }),
  );
  return h(
    'article',
    { class: `card report ${status}` },
    h(
      'div',
      { class: 'card-title' },
      h('h2', null, h(PlayerLink, { player, name })),
      h('small', null, facts(reason, dateText(report.at), outcome)),
    ),
    h(
      'p',
      { class: 'actions' },
      h(SceneLink, { scene: report }),
      h('span', null, t('mod.by'), ' ', h(PlayerLink, { player: report.by, name: report.byName })),
      h('small', null, t('mod.history', { reported, punished })),
    ),
    report.text && h('blockquote', { dir: 'auto' }, report.text),
    h(ChatLines, { chat: report.chat, marked: player }),
    status === 'open' &&
      h(
        'div',
        { class: 'actions' },
        against,
        room && game ? h(ActButton, { request: { action: 'void', room, game, report: id }, name: room, onDone }) : null,
        h(SceneActions, { scene: report, report: id, onDone }),
        h(ActButton, { request: { action: 'resolve', report: id }, onDone }),
        h(ActButton, { request: { action: 'dismiss', report: id }, onDone }),
      ),
  );
}

/** @param {string} [until] */
export const untilText = (until) =>
  until &&
  t('mod.until', { time: new Date(until).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' }) });

/** @param {{actions: Action[], onDone: () => void}} props */
export function LogRows({ actions, onDone }) {
  const rows = actions.map((action) =>
    h(
      'li',
      { key: action.id },
      h(
        'div',
        null,
        h(
          'p',
          { class: 'actions' },
          h(action.undone ? 's' : 'b', null, actionText(action)),
          action.player && h(PlayerLink, { player: action.player, name: action.handle }),
          h(SceneLink, { scene: action }),
        ),
        h('p', null, facts(action.name, action.reason)),
        h(
          'small',
          null,
          facts(
            action.by === 'operator' ? t('mod.operator') : action.byHandle,
            dateText(action.at),
            untilText(action.until),
            action.undone && t('mod.undone'),
          ),
        ),
      ),
      !action.undone && !action.final && h(ActButton, { request: { action: 'undo', undoes: action.id }, onDone }),
    ),
  );
  return rows.length > 0 ? h('ul', { class: 'entries' }, rows) : h('p', { class: 'pending' }, t('mod.nothing'));
}
