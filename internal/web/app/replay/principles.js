// The general rule behind each kind of mistake, for someone who has never heard of control.

const CONTROL = 'Whoever is in control makes the other player open every long chain.';

/** @type {Record<string, string | undefined>} */
export const PRINCIPLES = {
  'took-all':
    'Leave the last two boxes of a chain, or four of a loop, and your opponent must take them and open the next one for you. That is the double-cross.',
  'needless-gift':
    'A double-cross costs two boxes in a chain and four in a loop. It pays only while enough is left to win.',
  'missed-box': 'Leaving boxes is right only as a double-cross, at the very end of a chain or loop.',
  'wrong-order': 'With several chains open, keep the end of one for last, so that you can still choose to leave it.',
  'needless-offer': 'A sacrifice changes who runs out of safe moves first, and it can change that the wrong way.',
  'missed-sacrifice': `A small gift can break up a chain, or change who runs out of safe moves first. ${CONTROL}`,
  'wrong-chain': 'When you must give, the order matters: usually short chains first, then loops, and long chains last.',
  'soft-offer': 'Two boxes offered down the middle must be taken. Offered from the end, they can be handed back.',
  'lost-control': `Safe moves decide how many long chains form, and that decides control. ${CONTROL}`,
  quiet: 'Safe moves decide which chains and loops form, and so who profits from them.',
};
