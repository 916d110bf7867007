// What the browser knows of a room, as a pure function of what has happened.
/** @import { Refusal } from '../core/api.js' */
/** @import { Chat as ChatLine, ChatEvent, ChatLogEvent, HintEvent, MoveEvent, Room, SpectatorsEvent, UpdateEvent, Watcher, WatchersEvent, WelcomeEvent } from '../core/wire.js' */

const CHAT_KEPT = 200;

/** @typedef {WelcomeEvent | MoveEvent | UpdateEvent | ChatEvent | ChatLogEvent | SpectatorsEvent | WatchersEvent | HintEvent} ServerEvent */
/** @typedef {{game: number, ply: number, edge: number, epoch: number}} QueuedMove */

/**
 * @typedef {object} State
 * @property {Room | null} room null until the first welcome
 * @property {'up' | 'down' | 'outage'} link in an outage the server answers, but has no store
 * @property {boolean} outOfStep a move did not follow on from the room, which only a new welcome mends
 * @property {Refusal | null} ended why the server will not have this player in the room
 * @property {boolean} sitting on the way to a seat that was asked for before arriving
 * @property {boolean} unseated the player came back to find that their seat had been given up
 * @property {string} player
 * @property {string} name what the server calls this player
 * @property {(ChatLine & {key: number})[]} chat
 * @property {number} lines how many keys chat lines have been given
 * @property {Watcher[]} watchers as of the host's last asking
 * @property {Watcher[]} removed likewise
 * @property {QueuedMove[]} queue own moves that the server has yet to confirm
 * @property {number | null} hint the edge that was suggested for the present position
 * @property {boolean} resigning a resignation has yet to be confirmed
 * @property {number} heardAt when the room's clocks and countdowns were true
 */

/**
 * @typedef {ServerEvent
 *   | {type: 'lost', outage: boolean}
 *   | {type: 'ended', why: Refusal}
 *   | {type: 'sat'}
 *   | {type: 'unseated'}
 *   | {type: 'queued', move: QueuedMove}
 *   | {type: 'confirmed'}
 *   | {type: 'refused'}
 *   | {type: 'resigning', pending: boolean}} Action
 */

/** @type {State} */
export const INITIAL = {
  room: null,
  link: 'up',
  outOfStep: false,
  ended: null,
  sitting: false,
  unseated: false,
  player: '',
  name: '',
  chat: [],
  lines: 0,
  watchers: [],
  removed: [],
  queue: [],
  hint: null,
  resigning: false,
  heardAt: 0,
};

/**
 * @param {State} state
 * @param {Action} action
 * @param {number} now in milliseconds, on a clock that never jumps
 * @returns {State}
 */
export function reduce(state, action, now) {
  switch (action.type) {
    case 'welcome': {
      const { room, player, name } = action;
      return { ...withRoom(withChat(state, action.chat), room, now), player, name, link: 'up', outOfStep: false };
    }
    case 'room':
      return withRoom(state, action.room, now);
    case 'hint':
      return action.game === state.room?.game && action.ply === state.room.moves.length
        ? { ...state, hint: action.edge }
        : state;
    case 'move':
      return withMove(state, action, now);
    case 'chat':
      return {
        ...state,
        chat: [...state.chat, { ...action, key: state.lines }].slice(-CHAT_KEPT),
        lines: state.lines + 1,
      };
    case 'chatLog':
      return withChat(state, action.chat);
    case 'spectators':
      return { ...state, room: state.room && { ...state.room, spectators: action.count } };
    case 'watchers':
      return { ...state, watchers: action.watchers, removed: action.removed ?? [] };
    case 'lost':
      return { ...state, link: action.outage ? 'outage' : 'down' };
    case 'ended':
      return { ...state, ended: action.why };
    case 'sat':
      return { ...state, sitting: false };
    case 'unseated':
      return { ...state, unseated: true };
    case 'queued':
      return { ...state, queue: [...state.queue, action.move] };
    case 'confirmed':
      return { ...state, queue: state.queue.slice(1) };
    case 'refused':
      return { ...state, queue: [] };
    case 'resigning':
      return { ...state, resigning: action.pending };
    default:
      return state;
  }
}

/**
 * Replaces the room. A hint lasts only while the position does.
 * @param {State} state
 * @param {Room} room
 * @param {number} now
 * @returns {State}
 */
function withRoom(state, room, now) {
  const place = (/** @type {Room | null} */ at) => `${at?.game} ${at?.status} ${at?.epoch} ${at?.moves.length}`;
  return { ...state, room, hint: place(room) === place(state.room) ? state.hint : null, heardAt: now };
}

/**
 * Replaces the chat. Lines already shown keep their keys, or a screen reader would read them all again.
 * @param {State} state
 * @param {ChatLine[]} history
 */
function withChat(state, history) {
  const shown = [...state.chat];
  let { lines } = state;
  const chat = history.map((line) => {
    const i = shown.findIndex((old) => old.player === line.player && old.text === line.text);
    return { ...line, key: i < 0 ? lines++ : shown.splice(i, 1)[0].key };
  });
  return { ...state, chat, lines };
}

/**
 * @param {State} state
 * @param {MoveEvent} move
 * @param {number} now
 */
function withMove(state, { game, ply, seat, edge, scores, turn, clocks, standIn, deadline }, now) {
  const { room } = state;
  if (game !== room?.game || ply !== room.moves.length) return { ...state, outOfStep: true };
  const next = {
    ...room,
    moves: [...room.moves, edge],
    scores,
    turn,
    clocks,
    deadline,
    idleIn: 0,
    idleAction: undefined,
  };
  // Most moves leave the seats as they are, and so spare whatever is drawn from those alone.
  if (standIn || room.seats.some(({ takeback }) => takeback)) {
    next.seats = room.seats.map((occupant, i) => {
      const standInMoves = (occupant.standInMoves ?? 0) + (standIn && i === seat ? 1 : 0);
      return { ...occupant, standInMoves, takeback: false };
    });
  }
  if (standIn) next.standInPlies = [...room.standInPlies, ply];
  return withRoom(state, next, now);
}

/**
 * Returns the queued edges that the room does not hold yet, if they still follow on from it.
 * @param {Room} room
 * @param {QueuedMove[]} queue
 */
export function pendingEdges(room, queue) {
  if (room.status !== 'playing') return [];
  const current = queue.filter(({ game, epoch }) => game === room.game && epoch === (room.epoch ?? 0));
  const landed = current.filter(({ ply }) => ply < room.moves.length);
  const ahead = current.slice(landed.length);
  const follows = landed.every(({ ply, edge }) => room.moves[ply] === edge) && ahead[0]?.ply === room.moves.length;
  return follows ? ahead.map(({ edge }) => edge) : [];
}
