import { t } from '../core/text.js';

/**
 * Returns the general rule behind a kind of mistake, for someone who has never heard of control.
 * @param {string} [kind]
 */
export function principleOf(kind = '') {
  /** @type {Record<string, string | undefined>} */
  const principles = {
    'took-all': t('replay.ruleTookAll'),
    'needless-gift': t('replay.ruleNeedlessGift'),
    'missed-box': t('replay.ruleMissedBox'),
    'wrong-order': t('replay.ruleWrongOrder'),
    'needless-offer': t('replay.ruleNeedlessOffer'),
    'missed-sacrifice': t('replay.ruleMissedSacrifice'),
    'wrong-chain': t('replay.ruleWrongChain'),
    'soft-offer': t('replay.ruleSoftOffer'),
    'lost-control': t('replay.ruleLostControl'),
    control: t('replay.ruleLostControl'),
    count: t('replay.ruleLostControl'),
    'missed-double-cross': t('replay.ruleTookAll'),
    'costly-control': t('replay.ruleNeedlessGift'),
    'short-chains': t('replay.ruleQuiet'),
    'long-chains': t('replay.ruleQuiet'),
    quiet: t('replay.ruleQuiet'),
  };
  return principles[kind];
}
