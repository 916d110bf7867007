// The moderators' pages: the reports, the search and the log. player.js has one person's history.
/** @import { ComponentChildren } from 'preact' */
/** @import { ActionList, Match, Matches, ReportList } from '../core/wire.js' */
import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { Pending, useAnswer } from '../account/fetching.js';
import { navigate, path } from '../core/router.js';
import { t } from '../core/text.js';
import { Button, Form, TextInput } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { ActButton } from './act.js';
import { ChatLines, LogRows, PlayerLink, ReportCard, SceneActions, SceneLink } from './parts.js';
import 'texts:mod,moderation,profile';
import './moderation.css';

const MAX_QUERY = 200;

/** @param {{title: string, query?: string, children?: ComponentChildren}} props */
export function ModFrame({ title, query = '', children }) {
  const [typed, setTyped] = useState(query);
  const tab = (/** @type {string} */ href, /** @type {string} */ text) =>
    h('a', { href, class: 'button', 'aria-current': href === path.value ? 'page' : undefined }, text);
  const onSubmit = () => typed.trim() && navigate(`mod/find/${encodeURIComponent(typed.trim())}`);
  return h(
    Page,
    { title, layout: 'moderation stack' },
    h(
      'nav',
      { class: 'actions', 'aria-label': t('app.moderation') },
      tab('mod', t('mod.reports')),
      tab('mod/log', t('mod.log')),
      h(
        Form,
        { class: 'inline-form', onSubmit },
        h(TextInput, {
          value: typed,
          onText: setTyped,
          maxLength: MAX_QUERY,
          placeholder: t('mod.findWhat'),
          'aria-label': t('mod.findWhat'),
        }),
        h('button', { type: 'submit', class: 'button' }, t('mod.find')),
      ),
    ),
    h('h1', null, title),
    children,
  );
}

/**
 * Follows a list one page at a time.
 * @template {{next: string}} List
 * @param {string} route
 * @returns {{data?: List, reload: () => void, below: ComponentChildren}}
 */
function usePages(route) {
  const [cursor, setCursor] = useState('');
  /** @type {{data?: List, error?: unknown, reload: () => void}} */
  const { data, error, reload } = useAnswer(`${route}?cursor=${encodeURIComponent(cursor)}`);
  const turn = (/** @type {string} */ to) => {
    setCursor(to);
    scrollTo(0, 0);
  };
  const below = data
    ? h(
        'div',
        { class: 'actions' },
        cursor && h(Button, { onClick: () => turn('') }, t('mod.firstPage')),
        data.next && h(Button, { onClick: () => turn(data.next) }, t('mod.nextPage')),
      )
    : h(Pending, { error });
  return { data, reload, below };
}

export function ReportsPage() {
  /** @type {ReturnType<typeof usePages<ReportList>>} */
  const { data, reload, below } = usePages('api/mod/reports');
  return h(
    ModFrame,
    { title: t('mod.reports') },
    data && h('p', { class: 'muted', role: 'status' }, t('mod.open', { number: data.open })),
    data?.reports.map((report) => h(ReportCard, { key: report.id, report, onDone: reload })),
    below,
  );
}

export function LogPage() {
  /** @type {ReturnType<typeof usePages<ActionList>>} */
  const { data, reload, below } = usePages('api/mod/log');
  return h(
    ModFrame,
    { title: t('mod.log') },
    data && h('section', { class: 'card' }, h(LogRows, { actions: data.actions, onDone: reload })),
    below,
  );
}

/** @param {{query: string}} props */
export function FindPage({ query }) {
  /** @type {{data?: Matches, error?: unknown, reload: () => void}} */
  const { data, error, reload } = useAnswer(`api/mod/search?q=${encodeURIComponent(query)}`);
  return h(
    ModFrame,
    { title: t('mod.find'), query },
    data ? data.matches.map((match) => h(MatchCard, { match, onDone: reload })) : h(Pending, { error }),
    data?.matches.length === 0 && h('p', { class: 'pending' }, t('mod.nothing')),
  );
}

/** @param {{match: Match, onDone: () => void}} props */
function MatchCard({ match, onDone }) {
  const { name, player = '', guest, seats = [], chat = [] } = match;
  if (!match.room && !match.tournament && !match.group) {
    return h(
      'section',
      { class: 'card' },
      h('h2', null, h(PlayerLink, { player, name })),
      guest && h('small', null, t('mod.guest')),
    );
  }
  const people = seats.flatMap((seat) => (seat.player ? [{ player: seat.player, name: seat.label ?? '' }] : []));
  if (player) people.push({ player, name: t('mod.runBy') });
  return h(
    'section',
    { class: 'card' },
    h('h2', null, h(SceneLink, { scene: match }), !match.room && h(Fragment, null, ' ', h('bdi', null, name))),
    h(
      'p',
      { class: 'actions' },
      people.map((person) => h(PlayerLink, person)),
    ),
    h(ChatLines, { chat }),
    h(
      'div',
      { class: 'actions' },
      h(SceneActions, { scene: match, onDone }),
      match.room && h(ActButton, { request: { action: 'void', room: match.room, game: match.game }, onDone }),
    ),
  );
}
