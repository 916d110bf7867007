// The wire's shapes, as proto/learn.go defines them.
/** @import { Game } from '../board/position.js' */
/** @import { Phrase } from '../core/types.js' */
/** @import { Control, Mistake } from '../replay/review.js' */

/**
 * proto.Board: a position between two players, however it came about.
 * @typedef {{cols: number, rows: number, drawn: number[], owners?: number[], turn: number}} Setup
 */

/** @typedef {{board: Setup, moves: number[]}} Variation */
/** @typedef {{text: string, phrase?: Phrase, remedy?: Phrase}} Sentence */
/** @typedef {{board: Setup, goal: 'win' | 'best', playOut?: boolean}} Exercise */
/** @typedef {{verdict: 'right' | 'wrong' | 'solved', reply: number[], why?: Mistake, best?: number[]}} Judgement */
/** @typedef {Exercise & {prompt: Sentence, success: Sentence}} LessonExercise */
/** @typedef {{id: string, title: Sentence, text: Sentence[], exercises: LessonExercise[], puzzles: number}} Lesson */
/** @typedef {Exercise & {id: string, theme: string, difficulty: string, rating: number} & Pick<Game, 'cols' | 'rows' | 'drawn' | 'moves'>} Puzzle */
/** @typedef {{format: string, cols: number, rows: number}} OtherReading */
/** @typedef {Variation & {format: string, turnAssumed?: boolean, other?: OtherReading}} Reading */

/**
 * Margins are the mover's at the end of the game.
 * @typedef {object} AnalysisLine
 * @property {Record<string, number>} [estimates] by edge
 * @property {number} [margin] proved
 * @property {Record<string, number>} [edges] proved
 * @property {Control} [control]
 * @property {boolean} [done]
 */

export {};
