import { lazy } from '../core/load.js';

/** The switch for one kind of notification, which a page shows where that kind is first of use. */
export const NotifyOffer = lazy(() => import('./notify-switch.js'), 'NotifySwitch');
