/** How many questions deep one request may lead, and how many it may lead to in all. */
export const limits = { depth: 12, questions: 100 };

/** Where a question stands among all that followed from one request. */
export interface ChainPosition {
  depth: number;
  /** Shared by the whole chain. */
  chain: { questions: number };
}

export function newChain(): ChainPosition {
  return { depth: 0, chain: { questions: 0 } };
}

/** The position of one more question, or `undefined` once the chain has run into a limit. */
export function nextInChain({ depth, chain }: ChainPosition): ChainPosition | undefined {
  // A chain that went too deep is over on every level, or each would try again.
  chain.questions = depth >= limits.depth ? Infinity : chain.questions + 1;
  return chain.questions > limits.questions ? undefined : { depth: depth + 1, chain };
}
