import { lazy } from '../core/load.js';

/** The card on which a player chooses who may challenge them. It loads what it needs by itself. */
export const ChallengeChoices = lazy(() => import('./page.js'), 'ChoicesCard');
